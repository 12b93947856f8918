// Takes the focus to anything on the table, in the log or in a pile's dialog.

import { byId } from "./dom.js";
import { openCard } from "./gallery.js";
import { scrollLogToEnd } from "./log.js";
import { onLongPress } from "./long-press.js";
import { ui } from "./state.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const STOP = ":is(button:enabled, summary, [tabindex])";

const stopsIn = (selector) =>
  [...document.querySelectorAll(`:is(${selector}) ${STOP}`)].filter(
    (stop) => stop.checkVisibility({ visibilityProperty: true }) && !stop.matches(":is(.pile, .space):not(.glows) > * > .place, .space:not(.glows) > .place"),
  );

// Left and right go through everything in the order of reading. `start` is for a focus that is elsewhere.
export function step(from, start, across, down) {
  const stops = stopsIn("#felt, #dock");
  return stops.includes(from) ? neighbour(stops, from, across, down) : (start ?? stops.at(-1));
}

function neighbour(stops, from, across, down) {
  if (across) return stops[stops.indexOf(from) + across];
  const here = from.getBoundingClientRect();
  const distance = (stop) => {
    const there = stop.getBoundingClientRect();
    const gap = down > 0 ? there.top - here.top : here.bottom - there.bottom;
    // From a card, another card is nearer than its own caption.
    const detour = from.matches(".card") && stop.matches(".captions *") ? 400 : 0;
    return gap > 4 ? 3 * gap + Math.abs(there.left - here.left) + detour : Infinity;
  };
  const nearest = stops.reduce((best, stop) => (distance(stop) < distance(best) ? stop : best));
  return distance(nearest) < Infinity ? nearest : null;
}

function walkLog(from, key) {
  const stops = stopsIn("#log");
  const at = stops.includes(from) ? stops.indexOf(from) : stops.length;
  const to = { ArrowUp: at - 1, ArrowLeft: at - 1, ArrowDown: at + 1, ArrowRight: at + 1, Home: 0, End: Infinity }[key];
  if (to !== undefined) stops[Math.max(0, Math.min(to, stops.length - 1))]?.focus();
  return to !== undefined;
}

// Where the log covers the table, it opens on the way in and shuts on the way out.
function showLog(isOpen) {
  ui.logOpen = isOpen;
  ui.redraw();
  if (isOpen) scrollLogToEnd();
  (isOpen ? (stopsIn("#log").at(-1) ?? byId("log")) : stopsIn("#felt, #dock").findLast((stop) => stop.tabIndex === 0))?.focus();
}

function inspect(target) {
  const { card } = target.closest("[data-card]")?.dataset ?? {};
  if (card) openCard(JSON.parse(card));
  return Boolean(card);
}

// Gives whether the key was one of these.
function reach({ key, target }) {
  const isInLog = byId("log").contains(target);
  const isNative = target.matches("button, summary, a");
  if (["Enter", " "].includes(key) && !isNative && target.matches("[role=button], #log *")) target.click();
  else if (key.toLowerCase() === "i") return inspect(target);
  else if (target.closest("dialog")) {
    if (!(key in ARROWS && target.closest("dialog").querySelector(".gallery"))) return false;
    const stops = stopsIn("dialog[open]");
    (stops.includes(target) ? neighbour(stops, target, ...ARROWS[key]) : stops[0])?.focus();
  } else if (key.toLowerCase() === "l") showLog(!isInLog);
  else if (isInLog && key === "Escape") showLog(false);
  else return isInLog && walkLog(target, key);
  return true;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea, pre")) return;
  if (!reach(event)) return;
  document.body.classList.add("keyboard");
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("keydown", onKey, true);
onLongPress((target) => Boolean(target.closest("#felt")) && inspect(target));
