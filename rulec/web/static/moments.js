// Lets key moments be seen: a full trick stays a while, and news is called out over the table.
// Neither stands in the way. The moves on offer are live meanwhile, and a click ends the wait.

import { byId, h } from "./dom.js";
import { drawBriefly } from "./log.js";
import { flash } from "./motion.js";
import { ui } from "./state.js";

const LINGER = 1200;
const MOST_WAITING = 2;
const MOST_CALLED = 4;
const CALL = 2200;
const CALL_PER_LETTER = 35;

let timer = null;
let isPressed = false;
let onPassed = () => {};

export function listenForMoments(redraw) {
  onPassed = redraw;
  addEventListener("pointerdown", () => (isPressed = true), true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (isPressed = false), true);
  // The table changes only once the click has reached what it was aimed at.
  addEventListener("click", ({ target }) => target.closest("#felt, #dock") && hurry(setTimeout), true);
  // News must not cover the cards of somebody who has gone on.
  addEventListener("pointerdown", ({ target }) => target.closest("#felt, #dock") && byId("calls").replaceChildren(), true);
  addEventListener("keydown", () => hurry((now) => now()), true);
}

function hurry(when) {
  if (!ui.moments.length) return;
  dropMoments();
  when(onPassed);
}

export function dropMoments() {
  clearTimeout(timer);
  [timer, ui.moments] = [null, []];
}

export function queueMoments(scenes) {
  if (document.hidden) return;
  ui.moments.push(...scenes);
  ui.moments.splice(1, ui.moments.length - MOST_WAITING);
  if (ui.moments.length) timer ??= setTimeout(pass, LINGER);
}

function pass() {
  // A card must not slip from under a finger.
  if (isPressed) return (timer = setTimeout(pass, LINGER / 4));
  ui.moments.shift();
  timer = ui.moments.length ? setTimeout(pass, LINGER) : null;
  onPassed();
}

export function callOut(lines) {
  const calls = byId("calls");
  const news = lines.filter((one) => one.key && one.type !== "over");
  // Of much news, dice are never left out.
  const others = news.filter((one) => one.type !== "chance");
  const dropped = others.slice(0, Math.max(news.length - MOST_CALLED, 0));
  for (const line of news.filter((one) => !dropped.includes(one))) {
    const call = h("p", { "data-type": line.type }, drawBriefly(line));
    calls.append(call);
    setTimeout(() => call.remove(), CALL + CALL_PER_LETTER * line.text.length);
    if (line.cards.length === 1) flash(line.cards[0], line.seat);
  }
  while (calls.children.length > MOST_CALLED) calls.firstChild.remove();
}
