// A formula, a table or a listing that is wider than the page keeps its size, scrolls, and says that it does.
import { element } from "../elements.js";

const SCROLLERS = "article :is(.highlight pre, .table-wrapper, .math-wrapper)";

function connect(scroller) {
  const sign = element("div", { class: "sideways", "aria-hidden": "true", hidden: "" }, "← scroll for the rest →");
  (scroller.closest(".highlight")?.parentElement ?? scroller).after(sign);
  const update = () => {
    const hiddenWidth = scroller.scrollWidth - scroller.clientWidth;
    sign.hidden = hiddenWidth <= 2;
    scroller.classList.toggle("goes-on", hiddenWidth - scroller.scrollLeft > 2);
    if (sign.hidden) scroller.removeAttribute("tabindex");
    else scroller.tabIndex = 0;
  };
  new ResizeObserver(() => requestAnimationFrame(update)).observe(scroller);
  scroller.addEventListener("scroll", update, { passive: true });
  update();
}

// A formula within a sentence can't be broken, so one that is longer than its line gets a line that scrolls.
function setApartLongFormulas() {
  const room = (formula) => formula.closest("p, li, summary")?.clientWidth || Infinity;
  const isLong = (formula) => formula.querySelector("svg")?.getBoundingClientRect().width > room(formula);
  for (const formula of [...document.querySelectorAll("article span.math:not(.math-wrapper)")].filter(isLong)) {
    formula.classList.add("math-wrapper");
    connect(formula);
  }
}

export function connectScrollers() {
  document.querySelectorAll(SCROLLERS).forEach(connect);
  new ResizeObserver(() => requestAnimationFrame(setApartLongFormulas)).observe(document.querySelector("article"));
}
