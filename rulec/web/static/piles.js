// Draws a pile as a stack, a fan, a row, a column or a grid, and the cards in it.

import { describeCard, drawCard, tint } from "./cards.js";
import { highlights, pickCard, pickPlace } from "./choice.js";
import { h } from "./dom.js";
import { countOf, openPile } from "./gallery.js";
import { say, sayN } from "./speech.js";
import { colourOf, initialOf, ui } from "./state.js";

// Every card that is drawn, and every pile and space that a move names, by its id.
export const drawn = new Map();

const NONE = new Set();
const UNLIT = { playable: NONE, offered: NONE, seats: NONE, next: NONE };

export let lit = UNLIT;

// Comes before each drawing of the board.
export function lightUp(isLive) {
  drawn.clear();
  lit = isLive ? highlights() : UNLIT;
}

const hasOffer = (card) => lit.offered.has(card.id) || card.piles?.some(isOffered);

export const isOffered = (pile) =>
  lit.offered.has(pile.id) || pile.cards.some(hasOffer) || pile.spaces?.some(({ id }) => lit.offered.has(id));

// The piles of a row stay together.
export function drawPiles(piles) {
  return piles.map((pile) => {
    if (!pile.row) return drawPile(pile);
    const row = piles.filter((one) => one.row === pile.row);
    return pile === row[0] && h(
      ".pile-row",
      { key: pile.row, "data-place": pile.place },
      h(".members", {}, row.map(drawPile)),
      h("span.caption", {}, pile.row),
    );
  });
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
  const aria = { "aria-label": say("Pick {name}", { name: words }), "aria-pressed": String(chosen) };
  return { is: { glows, chosen }, onclick, button: { "data-id": id, ...aria, tabindex: glows ? 0 : -1 } };
}

const sized = (name, count) => sayN("{pile}, {n} card", "{pile}, {n} cards", count, { pile: name });

const opening = (pile, only) => (event) => {
  event.stopPropagation();
  openPile(pile, only);
};

export function drawPile(pile) {
  const layout = pile.count || pile.spaces?.length ? pile.layout : "empty";
  const place = asPlace(pile.id, "pile", pile.name);
  const isGrouped = layout === "row" && pile.cards[0].group && !pile.cards.some(hasOffer);
  const draw = isGrouped ? drawGroups : ({ empty: () => h(".slot"), stack: drawStack, grid: drawGrid }[layout] ?? drawSpread);
  return h(
    `.pile.${layout}`,
    {
      key: pile.id,
      "data-pile": JSON.stringify(pile.at),
      "data-place": !pile.row && pile.place,
      is: {
        plain: pile.cards.some((card) => card.index),
        backs: pile.cards.every((card) => !card.name && !card.notes),
        held: pile.held,
        lined: pile.lined,
        ...place.is,
      },
      onclick: place.onclick,
      role: "group",
      "aria-label": sized(pile.name, pile.count),
    },
    h(
      ".cards",
      { style: { "--overlapped": Math.max(pile.cards.length - 1, 0), "--across": pile.across, "--down": pile.down } },
      place.button && h("button.place", place.button),
      draw(pile),
    ),
    h(".captions", {}, drawCaption(pile, layout), drawReminder(pile)),
  );
}

function drawCaption(pile, layout) {
  const name = (pile.row ? [pile.icon ?? pile.member] : [pile.icon, pile.name]).filter(Boolean).join(" ");
  const words = [name, pile.count > 0 && layout !== "column" && h("b", {}, String(pile.count))];
  const label = sized(pile.name, pile.count);
  if (!pile.count) return h("span.caption", { role: "img", "aria-label": label, tabindex: -1 }, words);
  return h("button.caption", { onclick: opening(pile), "aria-label": label, title: say("See all") }, words);
}

function drawReminder(pile) {
  const count = countOf(pile.remembered);
  const gaps = { pile: pile.name };
  const label = sayN("{pile}: you remember {n} card", "{pile}: you remember {n} cards", count, gaps);
  return count > 0 && h(
    "button.reminder",
    { onclick: opening(pile), "aria-label": label, title: label },
    h("span.long", {}, sayN("{n} remembered", "{n} remembered", count)),
    h("span.short", {}, `💭${count}`),
  );
}

function drawStack(pile) {
  const at = [...pile.at, pile.top_index];
  const top = pile.cards.find((card) => card.id === pile.top);
  if (top && (lit.offered.has(top.id) || lit.offered.has(pile.id))) {
    return drawSpot({ ...top, at, count: 1, piles: [] }, pile.id);
  }
  const attributes = {
    is: { thick: pile.count > 1, tall: pile.count > 12 },
    "data-name": top?.name,
    "data-id": top?.id,
    "data-card": JSON.stringify(at),
  };
  if (top) drawn.set(top.id, top);
  if (lit.offered.has(pile.id)) return drawCard(null, attributes);
  const gaps = { pile: pile.name, card: top && describeCard(top) };
  const label = top ? say("Top of {pile}: {card}", gaps) : say("Top of {pile}: face down", gaps);
  return drawCard(
    top && { ...top, count: 1 },
    { ...attributes, "aria-label": label, onclick: opening(pile), tabindex: -1 },
    "button",
  );
}

const drawSpread = (pile) => pile.cards.map((card) => drawSpot(card, pile.id));

// The cards of a group lie in a heap with a tally. Where room is short, the tally is enough.
function drawGroups(pile) {
  const groups = Map.groupBy(pile.cards, (card) => card.group.label);
  return [...groups].map(([label, cards]) => {
    const [{ icon, colour }, count] = [cards[0].group, countOf(cards)];
    const words = sized(label, count);
    return h(
      ".group",
      { key: label, style: tint(colour) },
      h(".heap", {}, cards.map((card) => drawSpot(card, pile.id))),
      h(
        "button.tally",
        { onclick: opening(pile, label), "aria-label": words, title: words, tabindex: -1 },
        h("span", {}, icon ?? label),
        h("b", {}, String(count)),
      ),
    );
  });
}

function drawGrid(pile) {
  return pile.spaces.map(({ id, name, column, row, card: number }) => {
    const card = pile.cards[number];
    const place = asPlace(id, "space", say("space {space}", { space: name }));
    // A card that names a player, as with a chip on it, shows their colour.
    const seat = card?.facts?.find((fact) => fact.type === "seat")?.seat;
    return h(
      ".space",
      {
        key: id,
        "data-space": name,
        is: place.is,
        onclick: place.onclick,
        role: "group",
        title: name,
        style: { "grid-area": `${row} / ${column}` },
      },
      card ? drawSpot(card, id) : h(".slot"),
      seat !== undefined && h("span.chip", { style: { "--seat": colourOf(seat) } }, initialOf(seat)),
      place.button && h("button.place", place.button),
    );
  });
}

// A card, with the piles that it holds. `place` is the pile or the space that it lies in.
export function drawSpot(whole, place = null) {
  const { group, ...card } = whole;
  const { id, at } = card;
  const playable = lit.playable.has(id);
  const barred = !playable && lit.offered.has(id);
  const selected = ui.choice.cards.includes(id);
  const held = (card.piles ?? []).filter((pile) => pile.count && (!pile.hidden || isOffered(pile)));
  const gaps = { card: describeCard(card) };
  const label = playable ? say("{card}. Can be chosen", gaps) : barred ? say("{card}. Cannot be chosen", gaps) : gaps.card;
  const where = { "data-card": at && JSON.stringify(at) };
  drawn.set(id, whole);
  const face = card.name || card.notes || lit.offered.has(id)
    ? drawCard(
        { ...card, numbered: true },
        {
          ...where,
          is: { playable: playable && !lit.isUnderWay, barred, selected, next: lit.next.has(id) },
          "data-id": id,
          "data-name": card.name,
          "aria-label": label,
          "aria-pressed": String(selected),
          tabindex: playable || lit.next.has(id) ? 0 : -1,
          onclick: (event) => pickCard(id, event, place),
        },
        "button",
      )
    : drawCard(card, where);
  return h(".spot", { key: id }, face, held.length > 0 && h(".nested", {}, held.map(drawPile)));
}
