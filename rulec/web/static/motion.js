// Sizes the cards to the window, and slides a card from where it lay to where it lies.

import { byId } from "./dom.js";

const SCALES = [1.3, 1.2, 1.1, 1, 0.92, 0.89, 0.82, 0.76];
const isNarrow = matchMedia("(max-width: 900px)");
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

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

const cards = () => [...document.querySelectorAll("#felt .card[data-name]")];

// Call it before the table is drawn again, and what it gives afterwards.
export function prepareSlides() {
  if (isCalm.matches || document.hidden) return () => {};
  const before = new Map(cards().map((card) => [card.dataset.id, placeOf(card)]));
  return () => {
    const now = cards().map((card) => [card, placeOf(card)]);
    const staying = new Set(now.map(([card]) => card.dataset.id));
    const gone = [...before].filter(([id]) => !staying.has(id)).map(([, place]) => place);
    for (const [card, to] of now) {
      const index = gone.findIndex(({ name }) => name === to.name);
      const from = before.get(card.dataset.id) ?? (index < 0 ? null : gone.splice(index, 1)[0]);
      slide(card, from, to);
    }
  };
}

function placeOf(card) {
  const { left, top, width } = card.parentElement.getBoundingClientRect();
  return { name: card.dataset.name, left, top, width };
}

function slide(card, from, to) {
  const timing = { duration: 320, easing: "cubic-bezier(.2, .7, .2, 1)" };
  if (!from) return card.animate({ opacity: [0, 1], scale: [1.12, 1] }, timing);
  const [x, y] = [from.left - to.left, from.top - to.top];
  if (Math.abs(x) + Math.abs(y) > 2) card.animate({ translate: [`${x}px ${y}px`, "0 0"] }, timing);
}
