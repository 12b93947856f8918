// Draws the felt: the other players, the middle of the table, and the player's own place.

import { describeCard, drawCard, drawFact } from "./cards.js";
import { highlights, pickCard, pickPlace, pickSeat } from "./choice.js";
import { h } from "./dom.js";
import { openPile } from "./gallery.js";
import { lastMove } from "./log.js";
import { colourOf, counted, game, nameOf, spaced, ui } from "./state.js";

// Every card that is drawn, and every pile and space that a move names, by its id.
export const drawn = new Map();
let lit;
let scene;

const NONE = new Set();
const UNLIT = { playable: NONE, offered: NONE, seats: NONE, next: NONE };

// Another scene than the game's own is a moment that has passed, so nothing in it glows.
export function drawBoard(wanted = game) {
  drawn.clear();
  scene = wanted;
  lit = scene === game ? highlights() : UNLIT;
  const count = scene.players.length;
  const own = game.seat ?? 0;
  const others = Array.from({ length: count - 1 }, (_, n) => (own + 1 + n) % count);
  // Players with little in front of them have room to sit at the sides.
  const { piles, facts } = scene.players[0];
  const isLight = piles.length <= 3 && facts.length <= 4;
  const isRing = isLight && others.length >= 3;
  const [left, right] = isRing ? [others.shift(), others.pop()] : [];
  return h(
    ".board",
    { is: { ring: isRing, light: isLight, duel: count <= 2 } },
    isRing && h(".left", {}, drawPlayer(left)),
    others.length > 0 && h(".opposite", {}, others.map((seat) => drawPlayer(seat))),
    isRing && h(".right", {}, drawPlayer(right)),
    drawMiddle(),
    drawPlayer(own, true),
  );
}

function drawMiddle() {
  const { facts, piles } = scene.table;
  const shown = piles.filter((pile) => pile.count || !pile.closed || isKept(pile));
  const columns = shown.filter((pile) => pile.layout === "column");
  return h(
    "section.middle",
    { "data-holder": '["table"]', "aria-label": "The middle of the table", is: { tableau: columns.length }, style: { "--columns": columns.length } },
    h(".piles", {}, drawPiles(shown.filter((pile) => !columns.includes(pile)))),
    drawPiles(columns),
    drawFacts(facts),
  );
}

// An empty pile keeps its place if a move names it, or if it is one of a row or a grid.
const isKept = (pile) => lit.offered.has(pile.id) || pile.row || pile.spaces?.length;

// The piles of a row stay together.
function drawPiles(piles) {
  return piles.map((pile) => {
    if (!pile.row) return drawPile(pile);
    const row = piles.filter((one) => one.row === pile.row);
    return pile === row[0] && h(
      ".pile-row",
      { key: pile.row },
      h(".members", {}, row.map(drawPile)),
      h("span.caption", {}, pile.row),
    );
  });
}

// A counter at 0 is worth seeing. A flag that is down, or an empty field, is not.
function drawFacts(facts, brief = false) {
  const isCounter = (fact) => fact.type === "number" && (fact.icon || facts.length <= 4);
  const shown = facts.filter((fact) => !fact.blank || isCounter(fact));
  return shown.length > 0 && h(".facts", {}, shown.map((fact) => drawFact(fact, brief)));
}

function drawPlayer(seat, isNear = false) {
  const { facts, piles } = scene.players[seat];
  const { bot, waiting, present } = game.seats[seat];
  const note = bot ? `bot · ${spaced(bot)}` : seat === game.seat ? "you" : present ? "" : "away";
  const isInUse = (pile) => pile.count || lit.offered.has(pile.id) || pile.spaces?.length;
  const filled = piles.filter(isInUse);
  // The first pile that a player holds is their hand. Another joins it while it is chosen from.
  const isInHand = (pile) =>
    pile === piles.find((one) => one.held) || pile.cards.some((card) => lit.offered.has(card.id));
  const held = filled.filter((pile) => isNear && pile.held && isInHand(pile));
  const laid = filled
    .filter((pile) => !held.includes(pile))
    .map((pile) => (isNear && pile.held ? { ...pile, layout: "fan", held: false } : pile));
  const said = lastMove(seat);
  return h(
    "section.player",
    {
      key: seat,
      "data-holder": JSON.stringify(["players", seat]),
      is: { near: isNear, bare: !piles.length, waiting, winner: game.result?.winners.includes(seat) },
      style: { "--seat": colourOf(seat) },
      "aria-label": nameOf(seat),
    },
    h(
      "header",
      {},
      drawAvatar(seat),
      h("h2", {}, h("bdi", {}, nameOf(seat)), note && h("small", {}, note)),
      game.result && h("span.score", {}, counted(game.result.scores[seat], "point")),
      drawFacts(facts, !isNear),
    ),
    said && seat !== game.seat && h("span.said", { title: "Last move" }, said),
    h(
      ".belongings",
      {},
      laid.length > 0 && h(".piles", {}, drawPiles(laid)),
      held.length > 0 && h(".hand.piles", {}, held.map(drawPile)),
    ),
  );
}

function drawAvatar(seat) {
  const letter = [...game.seats[seat].name][0] ?? `${seat + 1}`;
  if (!lit.seats.has(seat)) return h("span.avatar", { "aria-hidden": "true" }, letter);
  const attributes = {
    "data-seat": seat,
    "aria-label": `Pick ${nameOf(seat)}`,
    "aria-pressed": String(ui.choice.seat === seat),
    title: `Pick ${nameOf(seat)}`,
    onclick: (event) => pickSeat(seat, event),
  };
  return h("button.avatar", attributes, letter);
}

// How a pile or a space that a move names looks, and the attributes of the button that picks it.
function asPlace(id, sort, words) {
  if (!lit.offered.has(id)) return {};
  drawn.set(id, { sort, words });
  const glows = lit.isUnderWay ? lit.next.has(id) : lit.playable.has(id);
  const chosen = ui.choice.cards.includes(id);
  const onclick = (event) => {
    event.stopPropagation();
    pickPlace(id, event);
  };
  const aria = { "aria-label": `Pick ${words}`, "aria-pressed": String(chosen) };
  return { is: { glows, chosen }, onclick, button: { "data-id": id, ...aria, tabindex: glows ? 0 : -1 } };
}

function drawPile(pile) {
  const layout = pile.count || pile.spaces?.length ? pile.layout : "empty";
  const name = (pile.row ? [pile.icon ?? pile.member] : [pile.icon, pile.name]).filter(Boolean).join(" ");
  const words = [name, pile.count > 0 && layout !== "column" && h("b", {}, String(pile.count))];
  const isPartlySeen = layout === "stack" ? lit.offered.has(pile.top) || lit.offered.has(pile.id) : layout === "fan";
  const canOpen = pile.cards.some((card) => card.name) && isPartlySeen && pile.count > (layout === "fan" ? 2 : 1);
  const place = asPlace(pile.id, "pile", pile.name);
  const draw = { empty: () => h(".slot"), stack: drawStack, grid: drawGrid }[layout] ?? drawSpread;
  const open = (event) => {
    event.stopPropagation();
    openPile(pile);
  };
  return h(
    `.pile.${layout}`,
    {
      key: pile.id,
      "data-pile": JSON.stringify(pile.at),
      is: {
        plain: pile.cards.some((card) => card.index),
        backs: pile.cards.every((card) => !card.name),
        held: pile.held,
        ...place.is,
      },
      onclick: place.onclick,
      role: "group",
      "aria-label": `${pile.name}, ${counted(pile.count, "card")}`,
    },
    h(
      ".cards",
      { style: { "--overlapped": Math.max(pile.cards.length - 1, 0), "--across": pile.across, "--down": pile.down } },
      place.button && h("button.place", place.button),
      draw(pile),
    ),
    canOpen
      ? h("button.caption", { onclick: open, tabindex: -1, title: "See all" }, words)
      : h("span.caption", {}, words),
  );
}

function drawStack(pile) {
  const top = pile.cards.find((card) => card.id === pile.top);
  if (top && (lit.offered.has(top.id) || lit.offered.has(pile.id))) {
    return drawSpot({ ...top, count: 1, piles: [] }, pile.id);
  }
  const attributes = {
    is: { thick: pile.count > 1, tall: pile.count > 12 },
    "data-name": top?.name,
    "data-id": top?.id,
    "data-card": JSON.stringify([...pile.at, pile.top_index]),
  };
  if (top) drawn.set(top.id, top);
  if (!pile.cards.length || lit.offered.has(pile.id)) return drawCard(null, attributes);
  const label = `Look through the ${pile.name}, ${counted(pile.count, "card")}`;
  return drawCard(
    top && { ...top, count: 1 },
    { ...attributes, "aria-label": label, onclick: () => openPile(pile), tabindex: -1 },
    "button",
  );
}

const drawSpread = (pile) => pile.cards.map((card) => drawSpot(card, pile.id));

function drawGrid(pile) {
  return pile.spaces.map(({ id, name, column, row, card: number }) => {
    const card = pile.cards[number];
    const place = asPlace(id, "space", `space ${name}`);
    // A card that names a player, as with a chip on it, shows their colour.
    const seat = card?.facts?.find((fact) => fact.type === "seat")?.seat;
    return h(
      ".space",
      { key: id, "data-space": name, is: place.is, onclick: place.onclick, title: name, style: { "grid-area": `${row} / ${column}` } },
      card ? drawSpot(card, id) : h(".slot"),
      seat !== undefined && h("span.chip", { style: { "--seat": colourOf(seat) } }, String(seat + 1)),
      place.button && h("button.place", place.button),
    );
  });
}

// A card, with the piles that it holds. `place` is the pile or the space that it lies in.
export function drawSpot(card, place = null) {
  const { id } = card;
  const playable = lit.playable.has(id);
  const barred = !playable && lit.offered.has(id);
  const selected = ui.choice.cards.includes(id);
  const held = (card.piles ?? []).filter((pile) => pile.count);
  const state = playable ? ". Can be chosen" : barred ? ". Cannot be chosen" : "";
  drawn.set(id, card);
  const face = card.name || lit.offered.has(id)
    ? drawCard(
        { ...card, numbered: true },
        {
          is: { playable: playable && !lit.isUnderWay, barred, selected, next: lit.next.has(id) },
          "data-id": id,
          "data-card": JSON.stringify(card.at),
          "data-name": card.name,
          "aria-label": describeCard(card) + state,
          "aria-pressed": String(selected),
          tabindex: playable ? 0 : -1,
          onclick: (event) => pickCard(id, event, place),
        },
        "button",
      )
    : drawCard(card, { "data-card": JSON.stringify(card.at) });
  return h(".spot", { key: id }, face, held.length > 0 && h(".nested", {}, held.map(drawPile)));
}
