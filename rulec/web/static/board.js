// Draws the felt: the other players, the middle of the table, and the player's own place.

import { drawFact } from "./cards.js";
import { pickSeat } from "./choice.js";
import { h } from "./dom.js";
import { lastMove } from "./log.js";
import { drawPile, drawPiles, isOffered, lightUp, lit } from "./piles.js";
import { hasPoints } from "./sheet.js";
import { say, sayN } from "./speech.js";
import { colourOf, game, initialOf, nameOf, ui } from "./state.js";

export { drawSpot, drawn } from "./piles.js";

const MOST_JOINING = 3;

// Another scene than the game's own is a moment that has passed, so nothing in it glows.
export function drawBoard(scene = game) {
  lightUp(scene === game);
  const count = scene.players.length;
  const own = game.seat ?? 0;
  const others = Array.from({ length: count - 1 }, (_, n) => (own + 1 + n) % count);
  // Players with little in front of them have room to sit at the sides.
  const { piles, facts } = scene.players[0];
  const isLight = piles.filter((pile) => !pile.hidden).length <= 3 && facts.filter((fact) => !fact.holder).length <= 4;
  const isRing = isLight && others.length >= 3;
  const [left, right] = isRing ? [others.shift(), others.pop()] : [];
  const player = (seat) => drawPlayer(scene.players[seat], seat, seat === own);
  return h(
    ".board",
    { is: { ring: isRing, light: isLight, duel: count <= 2, cardless: !piles.length && !scene.table.piles.length } },
    isRing && h(".left", {}, player(left)),
    others.length > 0 && h(".opposite", {}, others.map(player)),
    isRing && h(".right", {}, player(right)),
    drawMiddle(scene.table),
    player(own),
  );
}

const isShown = (pile) => !pile.hidden || isOffered(pile);

// An empty pile keeps its place if a move names it, or if it is one of a row or a grid.
const isKept = (pile) => lit.offered.has(pile.id) || pile.row || pile.spaces?.length;

function drawMiddle({ facts, piles }) {
  const shown = piles.filter((pile) => isShown(pile) && (pile.count || !pile.closed || isKept(pile)));
  const columns = shown.filter((pile) => pile.layout === "column" && !pile.place);
  const badges = telling(facts);
  return h(
    "section.middle",
    {
      "data-holder": JSON.stringify(["table"]),
      "aria-label": say("The middle of the table"),
      is: { tableau: columns.length },
      style: { "--columns": columns.length },
    },
    drawLines(shown.filter((pile) => !columns.includes(pile)), badges),
    drawPiles(columns),
    drawFacts(badges.filter((fact) => !fact.place)),
  );
}

const LINES = [["top"], ["left", "middle", "right"], ["bottom"]];

// Up to three lines of piles, with the fields that the look places among them.
function drawLines(piles, facts, isBrief = false) {
  return LINES.map((places) => {
    const parts = places.flatMap((place) => [
      ...drawPiles(piles.filter((pile) => (pile.place ?? "middle") === place)),
      drawFacts(facts.filter((fact) => fact.place === place), isBrief, place),
    ]);
    return parts.some(Boolean) && h(".piles", { key: places[0] }, parts);
  });
}

// A counter at 0 is worth seeing. A flag that is down, or an empty field, is not.
function telling(facts) {
  const isCounter = (fact) => fact.type === "number" && (fact.icon || facts.length <= 4);
  return facts.filter((fact) => !fact.blank || isCounter(fact));
}

function drawFacts(facts, isBrief = false, place = null) {
  const badge = (fact, index) => {
    const drawn = drawFact(fact, isBrief);
    if (fact.holder) drawn.dataset.holder = JSON.stringify(fact.holder);
    return Object.assign(drawn, { role: "button", ariaLabel: drawn.title, tabIndex: index ? -1 : 0 });
  };
  return facts.length > 0 && h(".facts", { key: place ?? undefined, "data-place": place }, facts.map(badge));
}

// Piles with no more to show than their size give way first when room is short.
const isAside = (pile) =>
  !pile.row && !pile.place && !isOffered(pile) && pile.layout !== "grid" &&
  (pile.layout === "stack" || pile.cards.every((card) => !card.name && !card.notes));

function drawPlayer({ facts, piles }, seat, isNear) {
  const { waiting } = game.seats[seat];
  const filled = piles.filter((pile) => isShown(pile) && (pile.count || lit.offered.has(pile.id) || pile.spaces?.length));
  // The first pile that a player holds is their hand. A small one joins it while it is chosen from.
  const isInHand = (pile) =>
    !pile.place && (pile === piles.find((one) => one.held) || (isOffered(pile) && pile.count <= MOST_JOINING));
  const held = filled.filter((pile) => isNear && pile.held && isInHand(pile));
  const laid = filled.filter((pile) => !held.includes(pile));
  const aside = laid.filter(isAside);
  const badges = telling(facts);
  const said = seat !== game.seat && lastMove(seat);
  const note = noteOn(seat);
  return h(
    "section.player",
    {
      key: seat,
      "data-holder": JSON.stringify(["players", seat]),
      is: { near: isNear, bare: !piles.length, holds: piles.some((pile) => pile.held), waiting, winner: game.result?.winners.includes(seat) },
      style: { "--seat": colourOf(seat) },
      "aria-label": waiting ? say("{name}, to move", { name: nameOf(seat) }) : nameOf(seat),
    },
    h(
      "header",
      {},
      drawAvatar(seat),
      h("h2", {}, h("bdi", {}, nameOf(seat)), note && h("small", {}, note)),
      game.result && hasPoints() && h("span.score", {}, sayN("{n} point", "{n} points", game.result.scores[seat])),
      drawFacts(badges.filter((fact) => !fact.place), !isNear),
    ),
    said && h("span.said", { title: say("Last move") }, said),
    h(
      ".belongings",
      {},
      aside.length > 0 && h(".aside.piles", {}, aside.map(drawPile)),
      h(".laid", {}, drawLines(laid.filter((pile) => !aside.includes(pile)), badges, !isNear)),
      held.length > 0 && h(".hand.piles", {}, held.map(drawPile)),
    ),
  );
}

function noteOn(seat) {
  const { bot, botLabel, present } = game.seats[seat];
  if (bot) return say("bot · {name}", { name: botLabel });
  return seat === game.seat ? say("you") : !present && say("away");
}

function drawAvatar(seat) {
  const letter = initialOf(seat);
  if (!lit.seats.has(seat)) return h("span.avatar", { "aria-hidden": "true" }, letter);
  const words = say("Pick {name}", { name: nameOf(seat) });
  const attributes = {
    "data-seat": seat,
    "aria-label": words,
    "aria-pressed": String(ui.choice.seat === seat),
    title: words,
    onclick: (event) => pickSeat(seat, event),
  };
  return h("button.avatar", attributes, letter);
}
