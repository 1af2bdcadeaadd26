const slides = [...document.querySelectorAll(".slide")];
const controls = [...document.querySelectorAll(".player input, .player select")];
const mode = document.body.classList;
const isNotesWindow = window.name === "notes" && Boolean(window.opener);
const uprightPhone = matchMedia("(orientation: portrait) and (max-width: 700px)");
let at = 0;
let partner = isNotesWindow ? window.opener : null;

// Layout

function shrinkCrowded(slide) {
  slide.removeAttribute("style");
  for (let fit = 0.9; fit > 0.25 && slide.scrollHeight > slide.clientHeight; fit *= 0.9) {
    slide.style.setProperty("--fit", fit);
  }
}

function roomIn(box) {
  const style = getComputedStyle(box);
  return box.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
}

function shrinkWide(container) {
  const drawnWidth = (element) => element.getBoundingClientRect().width;
  for (const part of container.querySelectorAll("math, table")) {
    const box = part.closest("li") ?? container;
    const isTooWide = () => drawnWidth(part) / drawnWidth(box) > roomIn(box) / box.offsetWidth;
    part.style.zoom = "";
    for (let fit = 0.95; fit > 0.25 && isTooWide(); fit *= 0.95) part.style.zoom = fit;
  }
}

function fitSlide(slide) {
  shrinkWide(slide);
  shrinkCrowded(slide);
  shrinkWide(slide.nextElementSibling);
}

function layOut() {
  mode.toggle("upright", uprightPhone.matches && !isNotesWindow);
  const [width, height] = isNotesWindow ? [0.48, 0.38] : [1, mode.contains("with-notes") ? 0.6 : 1];
  document.body.style.setProperty("--scale", Math.min((innerWidth * width) / 1280, (innerHeight * height) / 720));
  slides.forEach(fitSlide); // all of them, since any may be printed
}

// Moving

function show(index) {
  const before = at;
  at = Math.max(0, Math.min(slides.length - 1, index || 0));
  slides.forEach((slide, i) => {
    slide.classList.toggle("current", i === at);
    slide.classList.toggle("next", i === at + 1);
  });
  document.querySelector("#count").textContent = `${at + 1} / ${slides.length}`;
  document.querySelector("#help").hidden = at > 0;
  history.replaceState(null, "", `#${at + 1}`);
  fitSlide(slides[at]); // its notes, and on a phone the slide too, had no size while hidden
  if (at === before) return;
  scrollTo(0, 0);
  if (controls.includes(document.activeElement)) document.activeElement.blur();
}

function go(index) {
  show(index);
  tellPartner();
}

function toggleNotes() {
  if (!isNotesWindow) mode.toggle("with-notes");
  layOut();
}

const steps = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1, Home: -Infinity, End: Infinity };
const scrolls = { ArrowDown: 80, ArrowUp: -80 };
addEventListener("keydown", (event) => {
  const key = event.key;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A control keeps the arrows until Escape. A presenter's clicker sends Page Up and Page Down, which always move on.
  if (key === "Escape") event.target.blur();
  if (controls.includes(event.target) && /^(Arrow|Home|End)/.test(key)) return;
  if (event.target.matches("button, summary, select") && key === " ") return;
  if (/^[ns]$/i.test(key)) event.preventDefault(); // or a menu would jump to the choice that starts with that letter
  if (key.toLowerCase() === "n") toggleNotes();
  if (key.toLowerCase() === "s" && !isNotesWindow) open(location.href, "notes", "width=900,height=700");
  if (key in scrolls) slides[at].nextElementSibling.scrollBy(0, scrolls[key]);
  if (key in steps) {
    event.preventDefault();
    go(at + steps[key]);
  }
});

for (const slide of slides) {
  slide.addEventListener("click", (event) => {
    if (mode.contains("upright") || event.target.closest(".controls, a, summary")) return;
    go(at + (event.clientX < innerWidth / 3 && !isNotesWindow ? -1 : 1));
  });
}
document.querySelector("#back").addEventListener("click", () => go(at - 1));
document.querySelector("#on").addEventListener("click", () => go(at + 1));
document.querySelector("#notes").addEventListener("click", toggleNotes);

let swipe = null;
addEventListener("touchstart", (event) => {
  const isZoomed = event.touches.length > 1 || visualViewport.scale > 1.05;
  swipe = isZoomed || event.target.closest(".controls") ? null : event.touches[0];
});
addEventListener("touchend", (event) => {
  if (!swipe) return;
  const across = event.changedTouches[0].clientX - swipe.clientX;
  const down = event.changedTouches[0].clientY - swipe.clientY;
  if (Math.abs(across) > Math.max(40, 2 * Math.abs(down))) go(at - Math.sign(across));
});

// The notes window. It keeps calling the window that opened it, so they find each other after either is reloaded.

function tellPartner() {
  partner?.postMessage({ deck: document.title, at, values: controls.map((control) => control.value) }, "*");
}

addEventListener("message", ({ source, data }) => {
  const isOurs = source === partner || source?.opener === window;
  if (!isOurs || data?.deck !== document.title) return;
  if (data.call) {
    const isNew = data.call === "first" || source !== partner;
    partner = source;
    if (isNew) tellPartner();
    return;
  }
  controls.forEach((control, i) => {
    if (control.value === data.values[i]) return;
    control.value = data.values[i];
    control.closest(".player").dispatchEvent(new Event("input"));
  });
  if (data.at !== at) show(data.at);
});
addEventListener("input", tellPartner);

if (isNotesWindow) {
  mode.add("notes-window", "with-notes");
  const call = (which) => partner.postMessage({ deck: document.title, call: which }, "*");
  call("first");
  setInterval(call, 400, "again");
}

addEventListener("resize", layOut);
addEventListener("load", layOut); // pictures now have their sizes
addEventListener("hashchange", () => go(location.hash.slice(1) - 1));
layOut();
show(location.hash.slice(1) - 1);
