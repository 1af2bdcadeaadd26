// One exercise's editor, buttons and verdict.
import { element, setText } from "../elements.js";
import { Stopped, runPython, showShare, warmUp } from "../python/python.js";
import { stepsUpTo } from "./answers.js";
import { editorOf } from "./editor.js";
import { watch } from "./kept.js";
import { versionControls } from "./versions.js";

const MOD = /Mac|iPad|iPhone/.test(navigator.platform) ? "⌘" : "Ctrl";
const KEYS = `Shift+Enter checks. ${MOD}+] and ${MOD}+[ indent.`;

// Returns a function that checks the answer. `afterCheck` runs when the visitor's own Check has given a verdict.
export function showExercise(place, answer, steps, afterCheck) {
  const button = element("button", { type: "button", class: "primary" }, "Check");
  const warning = element("p", { class: "not-kept", role: "alert" });
  const bar = element("progress", { hidden: "", "aria-label": "Fetching Python" });
  const verdict = element("div", { class: "verdict", role: "status" });
  const needs = { module: "checking", prepare: { name: answer.name } };
  let checked = null;

  const tell = (text, share, kind = "waiting") => {
    setText(verdict, text);
    verdict.dataset.kind = kind;
    showShare(bar, share);
  };

  const showState = () => {
    setText(warning, answer.warning && `${answer.warning} Download, at the top of the page, saves your answers.`);
    verdict.classList.toggle("stale", JSON.stringify(answer.attempt) !== JSON.stringify(checked));
  };

  const check = async () => {
    if (verdict.dataset.kind === "waiting") return;
    checked = answer.attempt;
    showState();
    tell("Checking…");
    const job = { ...needs, call: "check_answer", parameters: { steps: stepsUpTo(answer, steps) }, doing: "Checking…" };
    try {
      const { isCorrect, report, printed } = await runPython(job, tell);
      answer.record(checked, isCorrect);
      tell(printed ? `${printed.trimEnd()}\n${report}` : report, undefined, isCorrect ? "correct" : "refused");
    } catch (error) {
      const isStopped = error instanceof Stopped;
      if (isStopped) answer.record(checked, false);
      tell(error.message + (isStopped ? " Is there a loop that never ends?" : ""), undefined, "failed");
    }
  };

  const checkAndShow = async () => {
    await check();
    const { top, bottom } = button.getBoundingClientRect();
    const isStillHere = bottom > 0 && top < innerHeight;
    if (isStillHere) verdict.scrollIntoView({ block: "nearest" });
    if (["correct", "refused"].includes(verdict.dataset.kind)) afterCheck();
  };

  const editor = editorOf(answer, `Your answer to ${answer.name}`, checkAndShow);
  editor.addEventListener("focusin", () => warmUp(needs));
  button.addEventListener("click", checkAndShow);
  watch(showState);
  const keys = element("span", { class: "aside keys" }, KEYS);
  const row = element("div", { class: "row" }, button, ...versionControls(answer, answer.name), keys);
  place.replaceChildren(editor, row, warning, bar, verdict);
  return check;
}
