// A CodeMirror editor for Python. It leaves Tab to the browser, so that the keyboard is never trapped.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { watch } from "./kept.js";

const notTyped = Annotation.define();
const SPACES_THAT_PYTHON_REFUSES = /[\u00a0\u2000-\u200a\u202f\u3000]/;
// Many keyboards type \, [ or @ with Alt, Option or AltGr, so no such chord may be a command.
const isCharacter = ({ key, mac }) => [key, mac].some((chord) => /Alt-(.+-)?.$/.test(chord));
const COMMANDS = [...defaultKeymap, ...historyKeymap].filter((binding) => !isCharacter(binding));

export function editorOf(draft, label, onCheck) {
  const check = () => {
    onCheck();
    return true;
  };
  const keep = (update) => {
    const isTyped = update.transactions.some((change) => change.docChanged && !change.annotation(notTyped));
    if (isTyped) draft.edit(update.state.doc.toString());
  };
  const view = new EditorView({
    doc: draft.text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      highlightSpecialChars({ addSpecialChars: SPACES_THAT_PYTHON_REFUSES }),
      lineNumbers(),
      history(),
      keymap.of([{ key: "Mod-Enter", run: check }, { key: "Shift-Enter", run: check }]),
      keymap.of(COMMANDS),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(keep),
    ],
  });
  watch(() => {
    if (view.state.doc.toString() === draft.text) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: draft.text }, annotations: notTyped.of(true) });
  });
  return view.dom;
}
