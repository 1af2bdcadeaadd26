// A search result opens at its words, which are marked. The address has them as `?found=`.
import { marked } from "../elements.js";
import { patternOf, placeOfBest, runsOf } from "./terms.js";

// As in tools/site_search.py.
const PASSAGES = "section[id], .exercise, dl.py";
const LEFT_OUT = "details, .player, .buttons, .aside, .progress, .answer, .word-lists, .math";

function mark(paragraph, pattern) {
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((text) => !text.parentElement.closest(LEFT_OUT))) {
    text.replaceWith(...marked(text.data, pattern));
  }
}

// Returns the first mark, if there is one.
export function markFoundWords() {
  const terms = runsOf(new URLSearchParams(location.search).get("found") ?? "");
  const passage = (document.querySelector(":target") ?? document.querySelector("article section"))?.closest(PASSAGES);
  if (!terms.length || !passage) return null;
  const isOwn = (paragraph) => paragraph.closest(PASSAGES) === passage && !paragraph.closest(LEFT_OUT);
  const paragraphs = [...passage.querySelectorAll("h1, h2, h3, h4, dt, p, tr")].filter(isOwn);
  const pattern = patternOf(terms);
  const best = paragraphs[placeOfBest(paragraphs.map((paragraph) => paragraph.textContent), pattern)];
  if (best) mark(best, pattern);
  return best?.querySelector("mark");
}
