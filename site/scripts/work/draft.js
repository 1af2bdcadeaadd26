// A text that starts as the course's, and the earlier versions of it that a visitor may want back.
import { isUnstored, read, write } from "./kept.js";

const NOT_KEPT = "This browser won't store what you type, so it will be lost when you leave the page.";
const LETTERS_OF_A_TYPO = 3;

// How many letters an edit took out, not counting spaces.
function lettersRemoved(before, after) {
  const [old, now] = [before, after].map((text) => text.replace(/\s/g, ""));
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return old.length - head - tail;
}

export class Draft {
  #deleting = null; // the run of deletions that is going on: the text before it, and how many letters have gone

  constructor(key, start) {
    this.key = key;
    this.start = start;
  }

  get text() {
    return read(this.key) ?? this.start;
  }

  get isChanged() {
    return this.text !== this.start;
  }

  get warning() {
    return isUnstored(this.key) ? NOT_KEPT : "";
  }

  get beforeReset() {
    return read(`${this.key} before reset`);
  }

  // Oldest first. None is ever dropped.
  get versions() {
    const kept = JSON.parse(read(`${this.key} versions`)) ?? [];
    return [...new Set([...kept, this.beforeReset, read(`${this.key} that passed`)])].filter((text) => text !== null);
  }

  keep(text) {
    if (text === this.start) return;
    write(`${this.key} versions`, JSON.stringify([...new Set([...this.versions, text])]));
  }

  // The visitor has typed. What stood there is kept if they delete more than a typo.
  edit(text) {
    const before = this.text;
    this.#store(text); // first, since any write makes the box show what is stored, and that would move its cursor
    const removed = lettersRemoved(before, text);
    if (removed) {
      this.#deleting ??= { before, letters: 0 };
      this.#deleting.letters += removed;
      if (this.#deleting.letters > LETTERS_OF_A_TYPO) this.keep(this.#deleting.before);
    } else if (text.length > before.length) {
      this.#deleting = null;
    }
  }

  replaceWith(text) {
    this.keep(this.text);
    this.#deleting = null;
    this.#store(text);
  }

  reset() {
    const { text } = this;
    this.replaceWith(this.start);
    write(`${this.key} before reset`, text);
  }

  #store(text) {
    write(this.key, text === this.start ? null : text);
  }
}
