// Chapter 3's word lists, in the markup of site/word-lists.html.
import { element, setText } from "../elements.js";
import { runPython, showShare } from "../python/python.js";
import { Draft } from "./draft.js";
import { watch } from "./kept.js";
import { versionControls } from "./versions.js";

const PAUSE_MILLISECONDS = 400;
const LEAST_REACH = 0.4; // of the bars' axis, so that small leans look small

function tableOf({ leans, ends: [low, high] }) {
  const reach = leans.reduce((most, [, lean]) => Math.max(most, Math.abs(lean)), LEAST_REACH);
  const axis = element("div", { class: "ends" }, element("span", {}, `← ${low}`), element("span", {}, `${high} →`));
  const headings = ["word", "lean", axis].map((heading) => element("th", { scope: "col" }, heading));
  const body = element("tbody");
  for (const [word, lean] of leans) {
    const bar = element("div", { class: lean > 0 ? "bar first" : "bar second" });
    bar.style.width = `${(50 * Math.abs(lean)) / reach}%`;
    const signed = `${lean < 0 ? "−" : "+"}${Math.abs(lean).toFixed(3)}`;
    body.append(element("tr", {}, ...[word, signed, bar].map((content) => element("td", {}, content))));
  }
  return element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body);
}

function summaryOf({ title, k, share }) {
  const directions = k === 1 ? "The first direction holds" : `The first ${k} directions hold`;
  const variance = ` ${directions} ${Math.round(100 * share)}% of the defining sets' variance.`;
  return element("p", {}, element("strong", {}, `${title}.`), variance);
}

export function showWordLists(place) {
  const [bar, messages, leans, warning] = ["progress", ".messages", ".leans", ".not-kept"].map((selector) =>
    place.querySelector(selector),
  );
  const boxes = [...place.querySelectorAll("textarea")];
  const sliders = [...place.querySelectorAll("input")];
  let isMeasuring = false;
  let timer;

  const settings = () =>
    Object.fromEntries([
      ...boxes.map((box) => [box.name, { heading: box.labels[0].textContent, text: box.value }]),
      ...sliders.map((slider) => [slider.name, slider.valueAsNumber]),
    ]);

  const tell = (text, share) => {
    showShare(bar, share);
    if (text && messages.textContent !== text) messages.replaceChildren(element("p", {}, text));
  };

  const show = ({ result, problem, notes = [] }) => {
    showShare(bar);
    const last = result ? summaryOf(result) : element("p", { class: "problem" }, problem);
    messages.replaceChildren(...notes.map((note) => element("p", { class: "remark" }, note)), last);
    leans.replaceChildren(...(result ? [tableOf(result)] : []));
  };

  const measure = async () => {
    if (isMeasuring) return;
    isMeasuring = true;
    place.setAttribute("aria-busy", "true");
    const parameters = settings();
    const job = { module: "word_lists", data: ["minilm.npz"], call: "measure", parameters };
    show(await runPython(job, tell).catch((error) => ({ problem: error.message })));
    isMeasuring = false;
    place.removeAttribute("aria-busy");
    if (JSON.stringify(settings()) !== JSON.stringify(parameters)) measure();
  };

  const measureAfterAPause = () => {
    clearTimeout(timer);
    timer = setTimeout(measure, PAUSE_MILLISECONDS);
  };

  const drafts = boxes.map((box) => {
    const draft = new Draft(`list ${box.name}`, box.defaultValue);
    box.after(element("div", { class: "row" }, ...versionControls(draft, `the ${box.name} list`)));
    box.addEventListener("input", () => {
      draft.edit(box.value);
      measureAfterAPause();
    });
    watch(() => {
      if (box.value === draft.text) return;
      box.value = draft.text;
      if (messages.textContent) measureAfterAPause(); // but a page that has only been opened fetches nothing
    });
    return draft;
  });
  watch(() => {
    setText(warning, drafts.find((draft) => draft.warning)?.warning ?? "");
  });

  for (const slider of sliders) {
    slider.nextSibling.textContent = slider.value;
    slider.addEventListener("input", () => {
      slider.nextSibling.textContent = slider.value;
      measure();
    });
  }
  place.querySelector(".primary").addEventListener("click", measure);
}
