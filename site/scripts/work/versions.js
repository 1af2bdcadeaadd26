// The controls that bring back another version of a draft: Reset, and a menu of the visitor's earlier texts.
import { element, setText } from "../elements.js";
import { watch } from "./kept.js";

const LABEL_LETTERS = 50;

function resetButton(draft) {
  const button = element("button", { type: "button" });
  button.addEventListener("click", () => (draft.isChanged ? draft.reset() : draft.replaceWith(draft.beforeReset)));
  watch(() => {
    const canUndo = !draft.isChanged && draft.beforeReset !== null;
    setText(button, canUndo ? "Undo reset" : "Reset");
    button.disabled = !canUndo && !draft.isChanged;
  });
  return button;
}

// A version is told by its number, and by its first line that the version before it lacks.
function labelOf(text, place, before) {
  const oldLines = new Set(before.split("\n"));
  const lines = text.split("\n").filter((line) => line.trim());
  const line = (lines.find((line) => !oldLines.has(line)) ?? lines.at(-1) ?? "(empty)").trim();
  return `${place + 1}: ${line.length > LABEL_LETTERS ? `${line.slice(0, LABEL_LETTERS)}…` : line}`;
}

function versionsMenu(draft, name) {
  const menu = element("select", { class: "versions", "aria-label": `Earlier versions of ${name}` });
  let listed = null;
  menu.addEventListener("change", () => draft.replaceWith(draft.versions[menu.value]));
  watch(() => {
    const { versions, text, start } = draft;
    if (listed !== JSON.stringify(versions)) {
      listed = JSON.stringify(versions);
      const options = versions.map((one, place) => new Option(labelOf(one, place, versions[place - 1] ?? start), place));
      menu.replaceChildren(element("option", { value: -1, disabled: "" }, "Earlier versions"), ...options.reverse());
    }
    const shown = String(versions.indexOf(text));
    if (menu.value !== shown) menu.value = shown;
    menu.hidden = versions.every((one) => one === text);
  });
  return menu;
}

export const versionControls = (draft, name) => [resetButton(draft), versionsMenu(draft, name)];
