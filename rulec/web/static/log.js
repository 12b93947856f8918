// Tells the game so far, a move at a time. Bookkeeping is folded, and a line opens to its rule.

import { shortName, tint } from "./cards.js";
import { drawDice } from "./dice.js";
import { byId, h } from "./dom.js";
import { say, sayN } from "./speech.js";
import { colourOf, game } from "./state.js";

const FIRST_SHOWN = 200;

// The lines from `start` on are on the page.
let told = [];
let start = 0;

// A move that is all bookkeeping is folded in with the one before.
function startOfMove(lines, index) {
  for (; index > 0; index -= 1) {
    if (lines[index - 1].move === lines[index]?.move) continue;
    let end = index;
    while (lines[end]?.bookkeeping && lines[end].move === lines[index].move) end += 1;
    if (lines[end] && lines[end].move === lines[index].move) return index;
  }
  return 0;
}

export function updateLog() {
  if (told === game.log) return;
  const log = byId("log");
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  let kept = 0;
  while (kept < told.length && told[kept] === game.log[kept]) kept += 1;
  kept = Math.min(startOfMove(told, kept), startOfMove(game.log, kept));
  if (kept <= start) {
    kept = start = startOfMove(game.log, game.log.length - FIRST_SHOWN);
    log.replaceChildren(h("button.earlier", { onclick: showEarlier, hidden: !start }, say("Show earlier")));
  }
  while (Number(log.lastChild.dataset.from) >= kept) log.lastChild.remove();
  told = game.log;
  log.append(...drawMoves(kept, told.length));
  log.dataset.move = told.at(-1)?.move ?? 0;
  if (wasAtEnd) scrollLogToEnd();
}

export const scrollLogToEnd = () => byId("log").scrollTo(0, byId("log").scrollHeight);

function showEarlier({ target }) {
  const from = startOfMove(told, start - 4 * FIRST_SHOWN);
  const first = target.nextSibling;
  target.after(...drawMoves(from, start));
  start = from;
  target.hidden = !start;
  first.scrollIntoView();
}

function drawMoves(from, to) {
  const moves = [];
  for (let end = to; end > from; ) {
    const first = Math.max(startOfMove(told, end - 1), from);
    moves.unshift(drawMove(told.slice(first, end), first));
    end = first;
  }
  return moves;
}

function drawMove(lines, from) {
  const folded = lines.filter((line) => line.bookkeeping).length;
  const mover = lines.find((line) => line.type === "move")?.seat ?? -1;
  const label = sayN("{n} more detail", "{n} more details", folded);
  const unfold = ({ currentTarget: button }) => {
    const isOpen = button.parentElement.classList.toggle("open");
    button.setAttribute("aria-expanded", String(isOpen));
  };
  return h(
    ".told",
    { "data-from": from, style: { "--seat": mover >= 0 && colourOf(mover) } },
    folded > 0 && h("button.fold", { onclick: unfold, tabindex: -1, "aria-expanded": "false", "aria-label": label, title: label }, `+${folded}`),
    lines.map(drawLine),
  );
}

function drawLine(line) {
  const explain = ({ currentTarget: element }) => {
    const why = element.querySelector(".why");
    why.hidden = !why.hidden;
    element.setAttribute("aria-expanded", String(!why.hidden));
    element.scrollIntoView({ block: "nearest" });
  };
  const asks = line.why && { onclick: explain, role: "button", "aria-expanded": "false", title: say("Show the rule behind this") };
  return h(
    "p",
    { "data-type": line.type, is: { bookkeeping: line.bookkeeping, key: line.key }, tabindex: -1, ...asks },
    drawSentence(line),
    line.why && h("small.why", { hidden: true }, line.why),
  );
}

function drawSentence({ type, parts, values }) {
  const isRoll = type === "chance" && values?.length > 0;
  return [isRoll && drawDice(values), h("span.sentence", {}, parts.map(drawPart))];
}

function drawPart(part) {
  if (typeof part === "string") return part;
  if ("seat" in part) return h("bdi.who", { style: { "--seat": colourOf(part.seat) } }, part.text);
  return h("span.mention", { "data-face": part.card, style: tint(game.faces.get(part.card)?.colour) }, part.text);
}

export function lastMove(seat) {
  const line = game.log.findLast((one) => one.type === "move" && one.seat === seat && !one.bookkeeping);
  return line && drawBriefly(line);
}

// On the table, a playing card is only its rank and its suit.
export function drawBriefly(line) {
  const briefly = (part) => (game.faces.get(part.card)?.index ? { ...part, text: shortName(game.faces.get(part.card)) } : part);
  return drawSentence({ ...line, parts: line.parts.map(briefly) });
}
