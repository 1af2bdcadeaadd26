// What a visitor types, kept in their browser. Each text has its own key, so two tabs never write over each other.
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

// Whether the browser refused to store a key that starts so.
export const isUnstored = (start) => [...unstored].some(([key, text]) => key.startsWith(start) && text !== null);
