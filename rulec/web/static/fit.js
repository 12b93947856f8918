// Sizes the cards to the window, and then leaves out what matters least until the table fits.

import { byId } from "./dom.js";

// See dense.css. A phone's sizes are fixed, and once the table must scroll, only the player's own place need fit.
const WIDE = [
  ...[1.3, 1.2, 1.1, 1, 0.92].map((scale) => [scale, ""]),
  ...[0.89, 0.82].map((scale) => [scale, "crowded"]),
  ...[0.95, 0.82].map((scale) => [scale, "crowded brief"]),
  ...[0.92, 0.77, 0.66].map((scale) => [scale, "crowded brief tight"]),
];
const NARROW = ["crowded", "crowded brief", "crowded brief tight"].map((classes) => [1, classes]);
const DENSITIES = ["crowded", "brief", "tight"];
const isNarrow = matchMedia("(max-width: 900px), (max-height: 500px)");

let level = 0;
let cardsThen = 0;

// So that the table does not pulse, the cards grow again only once a third of them have gone.
export function fit(isNew) {
  const cards = byId("felt").querySelectorAll(".card").length;
  const afresh = isNew || (cards < cardsThen * 2 / 3 && cardsThen - cards > 12);
  const levels = isNarrow.matches ? NARROW : WIDE;
  level = afresh ? 0 : Math.min(level, levels.length - 1);
  if (!afresh && fitsAt(levels[level])) return;
  cardsThen = cards;
  // Each try lays the whole table out, so the range is halved.
  let high = levels.length - 1;
  while (level < high) {
    const middle = (level + high) >> 1;
    if (fitsAt(levels[middle])) high = middle;
    else level = middle + 1;
  }
  // If it must scroll anyway, the hand may as well be readable.
  if (!fitsAt(levels[level])) fitsAt(levels.find(([, classes]) => classes.includes("tight")));
}

function fitsAt([scale, classes]) {
  const felt = byId("felt");
  felt.style.setProperty("--scale", scale);
  for (const name of DENSITIES) felt.classList.toggle(name, classes.includes(name));
  if (isNarrow.matches && classes.includes("brief")) return felt.querySelector(".near").offsetHeight <= felt.clientHeight;
  const lines = isNarrow.matches || classes.includes("brief") ? [] : [...felt.querySelectorAll(".lined > .cards")];
  return felt.scrollHeight <= felt.clientHeight && lines.every((line) => line.scrollWidth <= line.clientWidth);
}
