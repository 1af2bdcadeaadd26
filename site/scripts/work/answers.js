// A visitor's answers to a chapter's exercises. tools/site_exercises.py lists the chapter's steps.
import { Draft, read, write } from "./kept.js";

export class Answer extends Draft {
  constructor({ exercise, cell, start }) {
    super(`answer ${exercise}`, start);
    this.name = exercise;
    this.cell = cell;
  }

  // Only the very text that passed counts.
  get isDone() {
    return read(`${this.key} that passed`) === this.text;
  }

  record(text, isCorrect) {
    const key = `${this.key} that passed`;
    if (isCorrect) write(key, text);
    else if (read(key) === text) write(key, null);
  }
}

// The steps down to an exercise's own, with what the visitor has typed so far.
export function stepsUpTo(name, steps) {
  return steps
    .slice(0, steps.findIndex((step) => step.exercise === name) + 1)
    .map((step) => (step.exercise ? { exercise: step.exercise, source: new Answer(step).text } : step));
}

export function withAnswers(blank, answers) {
  const notebook = structuredClone(blank);
  for (const answer of answers.filter((answer) => answer.isChanged)) {
    const call = `check(${answer.name})`;
    const hasCall = answer.text.split("\n").some((line) => line.startsWith(call));
    const cell = notebook.cells.find((cell) => cell.id === answer.cell);
    cell.source = hasCall ? answer.text : `${answer.text.trimEnd()}\n\n\n${call}`;
  }
  return notebook;
}
