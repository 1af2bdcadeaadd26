// A tap on a picture shows it over the page, at a size that can be read, to be moved about with a finger.
import { actAsButton, element } from "../elements.js";

function enlarge(picture) {
  const large = element("img", { src: picture.currentSrc || picture.src, alt: picture.alt });
  const close = element("button", { type: "button" }, "Close");
  const pane = element("div", { tabindex: "0" }, large);
  const dialog = element("dialog", { class: "enlarged", "aria-label": "Enlarged picture" }, close, pane);
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

export function connectPictures() {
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
