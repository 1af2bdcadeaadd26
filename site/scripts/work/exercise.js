// One exercise's editor, buttons and verdict.
import { element } from "../elements.js";
import { Stopped, runPython, showShare } from "../python/python.js";
import { stepsUpTo } from "./answers.js";
import { editorOf } from "./editor.js";
import { watch } from "./kept.js";

const MOD = /Mac|iPad|iPhone/.test(navigator.platform) ? "⌘" : "Ctrl";
const KEYS = `Shift+Enter checks. ${MOD}+] and ${MOD}+[ indent.`;

export function showExercise(place, answer, steps) {
  const button = element("button", { type: "button", class: "primary" }, "Check");
  const reset = element("button", { type: "button" });
  const warning = element("p", { class: "not-kept", role: "alert" });
  const bar = element("progress", { hidden: "", "aria-label": "Fetching Python" });
  const verdict = element("div", { class: "verdict", role: "status" });
  let checkedText = null;

  const tell = (text, share, kind = "waiting") => {
    if (verdict.textContent !== text) verdict.textContent = text; // or a screen reader would say it again
    verdict.dataset.kind = kind;
    showShare(bar, share);
  };

  const showState = () => {
    warning.textContent = answer.warning && `${answer.warning} Download, at the top of the page, saves your answers.`;
    verdict.classList.toggle("stale", answer.text !== checkedText);
  };

  const check = async () => {
    if (verdict.dataset.kind === "waiting") return;
    checkedText = answer.text;
    showState();
    tell("Checking…");
    const job = {
      module: "checking",
      prepare: { name: answer.name },
      call: "check_answer",
      parameters: { steps: stepsUpTo(answer.name, steps) },
      doing: "Checking…",
    };
    try {
      const { isCorrect, report, printed } = await runPython(job, tell);
      answer.record(checkedText, isCorrect);
      tell(printed ? `${printed.trimEnd()}\n${report}` : report, undefined, isCorrect ? "correct" : "refused");
    } catch (error) {
      const advice = error instanceof Stopped ? " Is there a loop that never ends?" : "";
      tell(error.message + advice, undefined, "failed");
    }
    const { top, bottom } = button.getBoundingClientRect();
    const isStillHere = bottom > 0 && top < innerHeight;
    if (isStillHere) verdict.scrollIntoView({ block: "nearest" });
  };

  button.addEventListener("click", check);
  answer.connectReset(reset);
  watch(showState);
  const row = element("div", { class: "row" }, button, reset, element("span", { class: "aside keys" }, KEYS));
  place.replaceChildren(editorOf(answer, `Your answer to ${answer.name}`, check), row, warning, bar, verdict);
}
