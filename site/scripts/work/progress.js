// The top of a chapter: which exercises are done, and the notebook with the visitor's answers.
import { element, setText } from "../elements.js";
import { withAnswers } from "./answers.js";
import { watch } from "./kept.js";

function download(file, notebook) {
  const blob = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  element("a", { href: URL.createObjectURL(blob), download: file }).click();
}

function countOf(answers) {
  const [done, unchecked] = ["done", "not checked"].map((state) => answers.filter((one) => one.state === state).length);
  return `Exercises: ${done} of ${answers.length} done here${unchecked ? `, and ${unchecked} not checked` : ""}`;
}

// Download also calls `checkTheRest`, so that the count is the mark that the notebook will get.
export function showProgress(place, { file, notebook }, answers, answersHere, checkTheRest) {
  const count = element("strong");
  const list = element("ul");
  const button = element("button", { type: "button" }, "Download");
  button.addEventListener("click", () => {
    download(file, withAnswers(notebook, answers));
    checkTheRest();
  });
  const about = element("span", { class: "aside" }, "the notebook, with the answers that you typed here");
  place.append(count, list, element("div", { class: "row" }, button, about));

  for (const answer of answers) {
    const state = element("span", { class: "aside" });
    const item = element("li", {}, element("a", { href: `#exercise-${answer.name}` }, answer.name), " ", state);
    list.append(item);
    watch(() => {
      item.dataset.state = answersHere.includes(answer) ? answer.state : "needs the notebook";
      setText(state, item.dataset.state);
    });
  }
  watch(() => {
    setText(count, answersHere.length ? countOf(answersHere) : "Exercises");
  });
}
