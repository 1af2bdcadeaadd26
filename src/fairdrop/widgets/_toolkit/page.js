// What the widgets need from the browser. Each widget's output runs this, and only the first run does anything.
(() => {
  if (window.fairdropKeepsTyping) return;
  window.fairdropKeepsTyping = true;

  // In a menu, a letter picks an option. JupyterLab would take it for a shortcut, and insert or delete a cell.
  const keepForMenu = (event) => {
    const isCommand = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (event.target.matches?.(".fairdrop-live select") && !isCommand) event.stopPropagation();
  };
  addEventListener("keydown", keepForMenu, true);

  // While the kernel is busy, typed text waits in the browser, and a restart drops it. So the browser holds a copy of a
  // box until the kernel says that it has stored that very text. A new widget gets whatever is still held.
  const folderOf = (widget) => JSON.parse(widget?.querySelector("[data-folder]")?.dataset.folder ?? null);
  const boxesOf = (widget) => [...widget.querySelectorAll("textarea")];

  function held({ file, stamp }) {
    const copy = JSON.parse(localStorage.getItem(`fairdrop ${file}`)) ?? { texts: [] };
    return (copy.stamp ?? stamp) === stamp ? copy.texts : []; // a copy with a stamp is only for that state of the file
  }

  // A text of null holds nothing.
  function hold(folder, place, text) {
    const texts = held(folder);
    texts[place] = text;
    localStorage.setItem(`fairdrop ${folder.file}`, JSON.stringify({ texts }));
  }

  const lastState = new WeakMap(); // of each box that was typed in on this page
  const stateOf = (box, folder, place) => JSON.stringify([box.value, folder.stored[place]]);

  addEventListener("input", ({ target: box }) => {
    const widget = box.closest?.(".fairdrop-live");
    const folder = folderOf(widget);
    if (!folder || !box.matches("textarea")) return;
    const place = boxesOf(widget).indexOf(box);
    lastState.set(box, stateOf(box, folder, place));
    hold(folder, place, box.value); // even if it is the stored text, since an earlier keystroke may be on its way
  }, true);

  function typeAgain(box, folder, place) {
    const text = held(folder)[place];
    if (text === box.value && text === folder.stored[place]) hold(folder, place, null);
    if (typeof text !== "string" || text === box.value) return;
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // The kernel may have stored the text, or put another in the box, as Undo does.
  function followKernel(box, folder, place) {
    const state = stateOf(box, folder, place);
    if (!lastState.has(box) || lastState.get(box) === state) return;
    lastState.set(box, state);
    hold(folder, place, box.value === folder.stored[place] ? null : box.value);
  }

  const seen = new WeakSet();
  setInterval(() => {
    for (const widget of document.querySelectorAll(".fairdrop-live:not(.jupyter-widgets-disconnected)")) {
      const folder = folderOf(widget);
      if (!folder) continue;
      const look = seen.has(widget) ? followKernel : typeAgain;
      seen.add(widget);
      boxesOf(widget).forEach((box, place) => look(box, folder, place));
    }
  }, 300);
})();
