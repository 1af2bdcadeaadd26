// What the widgets need from the browser. Each widget's output runs this, and only the first run does anything.
(() => {
  if (window.fairdropIsWatching) return;
  window.fairdropIsWatching = true;

  // In a menu, a letter picks an option. JupyterLab would take it for a shortcut, and insert or delete a cell.
  const keepForMenu = (event) => {
    const isCommand = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (event.target.matches?.(".fairdrop-live select") && !isCommand) event.stopPropagation();
  };
  addEventListener("keydown", keepForMenu, true);

  // While the kernel is busy, typed text waits in the browser, and a restart drops it. So the browser keeps a copy,
  // with the stamp that the widget's file of lists had then. If a new widget has that same stamp, the kernel never got
  // the text, and it is typed in again.
  const markOf = (widget) => widget?.querySelector("[data-lists]")?.dataset;
  const boxesOf = (widget) => [...widget.querySelectorAll("textarea")];

  addEventListener("input", (event) => {
    const widget = event.target.closest?.(".fairdrop-live");
    const mark = markOf(widget);
    if (!mark || !event.target.matches("textarea")) return;
    const texts = boxesOf(widget).map((box) => box.value);
    localStorage.setItem(`fairdrop ${mark.lists}`, JSON.stringify({ stamp: mark.stamp, texts }));
  }, true);

  const seen = new WeakSet();
  setInterval(() => {
    for (const widget of document.querySelectorAll(".fairdrop-live:not(.jupyter-widgets-disconnected)")) {
      const mark = markOf(widget);
      if (!mark || seen.has(widget)) continue;
      seen.add(widget);
      const held = JSON.parse(localStorage.getItem(`fairdrop ${mark.lists}`));
      if (held?.stamp !== mark.stamp) continue;
      boxesOf(widget).forEach((box, place) => {
        if (box.value === held.texts[place]) return;
        box.value = held.texts[place];
        box.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
  }, 300);
})();
