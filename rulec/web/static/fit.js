// Sizes the cards to the window.

import { byId } from "./dom.js";

const SCALES = [1.3, 1.2, 1.1, 1, 0.92, 0.89, 0.82, 0.76];
const isNarrow = matchMedia("(max-width: 900px)");

let level = 0;

// During a game the cards only shrink, so that the table does not pulse.
export function fit(afresh) {
  if (isNarrow.matches) return byId("felt").classList.add("crowded");
  if (!afresh && fitsAt(level)) return;
  // Each try lays the whole table out, so the range is halved.
  let [low, high] = [afresh ? 0 : level, SCALES.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fitsAt(middle)) high = middle;
    else low = middle + 1;
  }
  fitsAt((level = low));
}

function fitsAt(level) {
  const felt = byId("felt");
  felt.style.setProperty("--scale", SCALES[level]);
  felt.classList.toggle("crowded", SCALES[level] < 0.9);
  return felt.scrollHeight <= felt.clientHeight;
}
