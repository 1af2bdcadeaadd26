// What a visitor types, kept in their browser. Each text has its own key, so two tabs never write over each other.
const NOT_KEPT = "This browser won't store what you type, so it will be lost when you leave the page.";
const unstored = new Map();
const watchers = [];

const notify = () => watchers.forEach((watcher) => watcher());
addEventListener("storage", notify); // from another tab
addEventListener("pageshow", notify); // the Back button brings back a page that heard of no change

// Call `watcher` now, and after every change to anything that is kept.
export function watch(watcher) {
  watchers.push(watcher);
  watcher();
}

export function read(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return localStorage.getItem(`fairdrop ${key}`);
  } catch {
    return null;
  }
}

// A text of null forgets the key.
export function write(key, text) {
  try {
    if (text === null) localStorage.removeItem(`fairdrop ${key}`);
    else localStorage.setItem(`fairdrop ${key}`, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
  notify();
}

// A text that starts as the course's. Reset sets the visitor's aside, and pressing it again brings that back.
export class Draft {
  constructor(key, start) {
    this.key = key;
    this.start = start;
  }

  get text() {
    return read(this.key) ?? this.start;
  }

  set text(text) {
    write(this.key, text === this.start ? null : text);
  }

  get isChanged() {
    return this.text !== this.start;
  }

  get warning() {
    return unstored.has(this.key) && this.isChanged ? NOT_KEPT : "";
  }

  connectReset(button) {
    const aside = `${this.key} before reset`;
    button.addEventListener("click", () => {
      if (this.isChanged) {
        write(aside, this.text);
        this.text = this.start;
      } else {
        this.text = read(aside);
      }
    });
    watch(() => {
      const canUndo = !this.isChanged && read(aside) !== null;
      button.textContent = canUndo ? "Undo reset" : "Reset";
      button.disabled = !canUndo && !this.isChanged;
    });
  }
}
