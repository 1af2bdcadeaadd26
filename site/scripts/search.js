// The search page. tools/site_search.py writes the passages.
import MiniSearch from "minisearch";

import { element, marked } from "./elements.js";
import { IS_JAPANESE, patternOf, placeOfBest, runsOf } from "./finding/terms.js";

const MOST_RESULTS = 40;
const EXCERPT_LETTERS = 240;
const WEIGHT_OF_FOLDER = { chapters: 2, reference: 0.4 };

const pairsOf = (run) => [...run].slice(1).map((letter, place) => [...run][place] + letter);

// Japanese has no spaces, so it is found by its pairs of letters, or by a single letter.
const indexedTerms = (text) => runsOf(text).flatMap((run) => (IS_JAPANESE.test(run) ? [...run, ...pairsOf(run)] : run));
const soughtTerms = (text) => runsOf(text).flatMap((run) => (IS_JAPANESE.test(run) && run[1] ? pairsOf(run) : run));

const passages = window.fairdropPassages;
const index = new MiniSearch({
  fields: ["label", "heading", "page", "text"],
  tokenize: indexedTerms,
  processTerm: (term) => term.replace(/^0+(?=\d)/, ""), // "08" is chapter 8
  searchOptions: {
    tokenize: soughtTerms,
    combineWith: "AND",
    prefix: (term) => term.length > 3,
    boost: { label: 20, heading: 4, page: 0.5 },
    boostDocument: (id) => WEIGHT_OF_FOLDER[passages[id].address.split("/")[0]] ?? 1,
  },
});
index.addAll(passages.map((passage, id) => ({ ...passage, id, text: passage.paragraphs.join("\n") })));

function find(query) {
  const found = index.search(query);
  return found.length ? found : index.search(query, { fuzzy: (term) => (term.length > 4 ? 0.2 : false) });
}

// From the paragraph that has most of the terms.
function excerpt(paragraphs, terms) {
  const pattern = patternOf(terms);
  const best = paragraphs[placeOfBest(paragraphs, pattern)] ?? "";
  const start = best.lastIndexOf(" ", Math.max(0, best.search(pattern) - EXCERPT_LETTERS / 2)) + 1;
  const rest = best.slice(start);
  const cut = rest.length > EXCERPT_LETTERS ? `${rest.slice(0, EXCERPT_LETTERS).replace(/ \S*$/, "")}…` : rest;
  return marked(`${start ? "…" : ""}${cut}`, pattern);
}

function itemOf({ id, match }) {
  const { address, page, heading, paragraphs } = passages[id];
  const terms = Object.keys(match);
  const isByLabel = Object.values(match).every((fields) => fields.includes("label"));
  const found = isByLabel ? "" : `?${new URLSearchParams({ found: terms.join(" ") })}`;
  const href = address.replace(/#|$/, (end) => found + end);
  const link = element("a", { href }, heading === page ? page : `${page} › ${heading}`);
  const shown = excerpt(isByLabel ? paragraphs.slice(0, 1) : paragraphs, terms);
  return element("li", {}, link, element("p", {}, ...shown));
}

function show(query) {
  const found = find(query);
  const some = found.length > MOST_RESULTS ? `, of which these are the best ${MOST_RESULTS}` : "";
  const count = found.length ? `${found.length} found${some}.` : "Nothing has all of those words.";
  document.getElementById("search-count").textContent = query.trim() && count;
  document.getElementById("search-results").replaceChildren(...found.slice(0, MOST_RESULTS).map(itemOf));
}

const box = document.querySelector(".search input");
box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  show(box.value);
});
show(box.value);
