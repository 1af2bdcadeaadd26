// Strings among `children` become text, never markup.
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Setting the same text again would lay out the whole page at each keystroke, and make a screen reader repeat it.
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// A text's pieces, with those that match the pattern's one group marked.
export const marked = (text, pattern) =>
  text.split(pattern).map((piece, place) => (place % 2 ? element("mark", {}, piece) : piece));

// Make something that is clicked work by keyboard too.
export function actAsButton(target, label) {
  target.tabIndex = 0;
  target.setAttribute("role", "button");
  if (label) target.setAttribute("aria-label", label);
  target.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    target.click();
  });
}
