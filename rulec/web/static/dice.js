// Dice, with pips up to six and a number beyond.

import { h } from "./dom.js";

// The places of each face's pips, in a square of nine.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const drawPip = (place) => h("i", { style: { "grid-area": `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}` } });

const drawDie = (value) =>
  h("span.die", { role: "img", "aria-label": String(value) }, PIPS[value]?.map(drawPip) ?? h("b", {}, String(value)));

export const drawDice = (values) => h("span.dice", {}, values.map(drawDie));
