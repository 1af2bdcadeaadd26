// What every page runs.
import { markFoundWords } from "./finding/arrive.js";
import { connectDrawers } from "./reading/drawers.js";
import { connectPictures } from "./reading/enlarge.js";
import { connectScrollers } from "./reading/sideways.js";

connectDrawers();
connectPictures();

// The editors and the formulas change the page's heights and widths, so these wait for them.
// Until the page has loaded, the browser itself may still scroll to the address's anchor.
addEventListener("load", async () => {
  const isFirstVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  await window.MathJax?.startup?.promise;
  connectScrollers();
  const word = markFoundWords();
  await new Promise(requestAnimationFrame); // in which long formulas get lines of their own
  if (isFirstVisit) (word ?? document.querySelector(":target"))?.scrollIntoView();
});
