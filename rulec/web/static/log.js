// Tells the game so far in sentences, with the players' names and the cards' colours.

import { shortName, tint } from "./cards.js";
import { byId, h } from "./dom.js";
import { colourOf, game, nameOf, spaced } from "./state.js";

const FIRST_SHOWN = 150;

// The entries from `start` on are on the page.
let told = [];
let start = 0;
let names = "";

export function updateLog() {
  const namesNow = JSON.stringify([game.seat, game.seats.map((seat) => seat.name)]);
  if (told === game.log && names === namesNow) return;
  const log = byId("log");
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  let kept = 0;
  while (names === namesNow && kept < told.length && told[kept] === game.log[kept]) kept += 1;
  if (kept <= start) {
    kept = start = Math.max(0, game.log.length - FIRST_SHOWN);
    log.replaceChildren(h("button", { onclick: showEarlier, hidden: !start }, "Show earlier"));
  }
  while (log.children.length - 1 > kept - start) log.lastChild.remove();
  for (const entry of game.log.slice(kept)) log.append(drawEntry(entry));
  [told, names] = [game.log, namesNow];
  if (wasAtEnd) scrollLogToEnd();
}

export const scrollLogToEnd = () => byId("log").scrollTo(0, byId("log").scrollHeight);

function showEarlier({ target }) {
  const from = Math.max(0, start - 4 * FIRST_SHOWN);
  const first = target.nextSibling;
  target.after(...told.slice(from, start).map(drawEntry));
  start = from;
  target.hidden = !start;
  first.scrollIntoView();
}

function drawEntry(entry) {
  if (entry.type !== "move" || entry.seat < 0) {
    return h("p", { "data-type": entry.type }, decorate(entry.text, cardsIn(entry)));
  }
  return h(
    "p.made",
    { style: { "--seat": colourOf(entry.seat) } },
    h("bdi.who", {}, nameOf(entry.seat)),
    ": ",
    drawMove(entry),
  );
}

const drawMove = (entry) => decorate(entry.move, cardsIn(entry), spaced);

export function lastMove(seat) {
  const entry = game.log.findLast((one) => one.type === "move" && one.seat === seat);
  return entry && drawMove(entry);
}

function cardsIn(entry) {
  if (entry.cards) return entry.cards.filter(Boolean);
  if (!["move", "show", "chance", "transform", "ability"].includes(entry.type)) return [];
  return [...game.faces.keys()].filter((name) => entry.text.includes(name));
}

const escape = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function decorate(text, cards, plain = (words) => words) {
  const longestFirst = [...new Set(cards)].sort((a, b) => b.length - a.length).map(escape);
  const choices = ["Player \\d+", ...longestFirst].join("|");
  const parts = text.split(new RegExp(`(?<!\\w)(${choices})(?!\\w)`));
  return parts.map((part, index) => {
    if (index % 2 === 0) return plain(part);
    const face = cards.includes(part) && game.faces.get(part);
    if (face) return h("span.mention", { "data-face": part, style: tint(face.colour) }, shortName(face));
    return /^Player \d+$/.test(part) ? h("bdi", {}, nameOf(part.slice(7) - 1)) : part;
  });
}
