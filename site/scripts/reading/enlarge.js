// A tap on a picture shows it over the page, at a size that can be read, to be moved about with a finger.
import { actAsButton, element } from "../elements.js";

const PAN = matchMedia("(pointer: coarse)").matches ? "Drag to see the rest" : "Scroll to see the rest";

function signOfPanning(pane, large) {
  const sign = element("p", { class: "pans", hidden: "" });
  const update = () => {
    const isWide = pane.scrollWidth > pane.clientWidth + 2;
    const isTall = pane.scrollHeight > pane.clientHeight + 2;
    sign.textContent = isWide ? `← ${PAN} →` : `↑ ${PAN} ↓`;
    sign.hidden = !isWide && !isTall;
  };
  const sizes = new ResizeObserver(update);
  for (const part of [pane, large]) sizes.observe(part);
  return sign;
}

// It has an entry in the browser's history, so that Back closes it and stays on the page.
function enlarge(picture) {
  const large = element("img", { src: picture.currentSrc || picture.src, alt: picture.alt });
  const pane = element("div", { tabindex: "0", autofocus: "" }, large);
  const parts = [element("button", { type: "button" }, "Close"), pane, signOfPanning(pane, large)];
  const dialog = element("dialog", { class: "enlarged", "aria-label": "Enlarged picture" }, ...parts);
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (history.state === "enlarged") history.back();
  });
  document.body.append(dialog);
  dialog.showModal();
  history.pushState("enlarged", "");
}

export function connectPictures() {
  addEventListener("popstate", () => document.querySelector(".enlarged")?.close());
  for (const picture of document.querySelectorAll("article img")) {
    const link = picture.closest("a"); // to the picture's file, for a browser that runs no script
    if (!link) actAsButton(picture);
    (link ?? picture).addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      enlarge(picture);
    });
  }
}
