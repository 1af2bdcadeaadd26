// The top of a chapter: which exercises are done, and the notebook with the visitor's answers.
import { element } from "../elements.js";
import { withAnswers } from "./answers.js";
import { watch } from "./kept.js";

function download(file, notebook) {
  const blob = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  element("a", { href: URL.createObjectURL(blob), download: file }).click();
}

function stateOf(answer, runsHere) {
  if (!runsHere) return "needs the notebook";
  if (answer.isDone) return "done";
  return answer.isChanged ? "started" : "not started";
}

export function showProgress(place, { file, notebook }, answers, answersHere) {
  const count = element("strong");
  const list = element("ul");
  const button = element("button", { type: "button" }, "Download");
  button.addEventListener("click", () => download(file, withAnswers(notebook, answers)));
  const about = element("span", { class: "aside" }, "the notebook, with the answers that you typed here");
  place.append(count, list, element("div", { class: "row" }, button, about));

  for (const answer of answers) {
    const state = element("span", { class: "aside" });
    const item = element("li", {}, element("a", { href: `#exercise-${answer.name}` }, answer.name), " ", state);
    list.append(item);
    watch(() => {
      item.dataset.state = stateOf(answer, answersHere.includes(answer));
      state.textContent = item.dataset.state;
    });
  }
  watch(() => {
    const done = answersHere.filter((answer) => answer.isDone).length;
    count.textContent = answersHere.length ? `Exercises: ${done} of ${answersHere.length} done here` : "Exercises";
  });
}
