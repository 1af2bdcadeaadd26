// A visitor's answers to a chapter's exercises. tools/site_exercises.py lists the chapter's steps.
import { Draft } from "./draft.js";
import { read, write } from "./kept.js";

// An answer may use the answers above it, so a verdict holds only while neither its text nor theirs has changed.
export class Answer extends Draft {
  constructor({ exercise, cell, start }, above) {
    super(`answer ${exercise}`, start);
    this.name = exercise;
    this.cell = cell;
    this.above = above;
    // Release 0.3.0 stored the text that passed, and not the answers above it.
    if (this.hasPassed && read(`${this.key} passed below`) === null) this.record(this.attempt, true);
  }

  // What a check would judge now.
  get attempt() {
    const changed = this.above.filter((answer) => answer.isChanged);
    return { text: this.text, below: JSON.stringify(changed.map((answer) => answer.text)) };
  }

  get hasPassed() {
    return read(`${this.key} that passed`) === this.text;
  }

  get state() {
    const { attempt } = this;
    if (!this.isChanged) return "not started";
    if (read(`${this.key} refused`) === JSON.stringify(attempt)) return "started";
    return this.hasPassed && read(`${this.key} passed below`) === attempt.below ? "done" : "not checked";
  }

  record(attempt, isCorrect) {
    this.keep(attempt.text);
    write(`${this.key} refused`, isCorrect ? null : JSON.stringify(attempt));
    if (!isCorrect) return;
    write(`${this.key} that passed`, attempt.text);
    write(`${this.key} passed below`, attempt.below);
  }
}

export function answersTo(steps) {
  const answers = [];
  for (const step of steps.filter((step) => step.exercise)) answers.push(new Answer(step, [...answers]));
  return answers;
}

// The steps down to an answer's own, with what the visitor has typed so far.
export function stepsUpTo(answer, steps) {
  const texts = new Map([...answer.above, answer].map(({ name, text }) => [name, text]));
  return steps
    .slice(0, steps.findIndex((step) => step.exercise === answer.name) + 1)
    .map((step) => (step.exercise ? { exercise: step.exercise, source: texts.get(step.exercise) } : step));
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
