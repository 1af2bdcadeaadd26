// Furo opens its two side drawers with labels of hidden checkboxes, which a keyboard can't reach.
import { actAsButton } from "../elements.js";

const DRAWERS = [
  { toggle: "__navigation", openers: ".nav-overlay-icon", drawer: ".sidebar-drawer", label: "Menu" },
  { toggle: "__toc", openers: ".toc-overlay-icon", drawer: ".toc-drawer", label: "On this page" },
];

function connect({ toggle, openers, drawer, label }) {
  const box = document.getElementById(toggle);
  const buttons = [...document.querySelectorAll(openers)];
  const panel = document.querySelector(drawer);

  const setOpen = (isOpen) => {
    box.checked = isOpen;
    for (const button of buttons) button.setAttribute("aria-expanded", isOpen);
  };

  for (const button of buttons) actAsButton(button, label);
  setOpen(box.checked);
  box.addEventListener("change", () => {
    setOpen(box.checked);
    if (box.checked) panel.querySelector("a")?.focus({ preventScroll: true });
  });
  panel.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !panel.contains(relatedTarget)) setOpen(false);
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !box.checked) return;
    setOpen(false);
    buttons.find((button) => button.offsetParent)?.focus();
  });
}

export const connectDrawers = () => DRAWERS.forEach(connect);
