// Draws the question, the selected card's moves, and the reasons against those that are barred.

import { drawSpot, drawn } from "./board.js";
import { factInWords, tint, tokensOf, withCopy } from "./cards.js";
import * as choice from "./choice.js";
import { openScores } from "./dialogs.js";
import { h } from "./dom.js";
import { openNewGame } from "./host.js";
import { capital, game, listed, nameOf, spaced, ui, verdict, withNames } from "./state.js";

const MOST_WHOLE_MOVES = 6;
const MOST_BUTTONS = 14;

export function drawDock() {
  const tray = drawTray();
  const cards = ui.choice.cards.map((id) => drawn.get(id)).filter(Boolean);
  const remaining = choice.remaining();
  const isNarrowed = cards.length > 0 || ui.choice.action !== null || ui.choice.seat !== null;
  // A move that needs one more card has a button too, if there are few such.
  const isShort = cards.length > 0 && remaining.length <= MOST_WHOLE_MOVES;
  const pressable = remaining.filter((offer) => isReady(offer) || isShort);
  const groups = groupBy(pressable, (offer) => offer.action).map(drawAction);
  const barred = cards.length ? remaining.filter((offer) => !choice.isLegal(offer)) : [];
  // A half-made move is refused only if every way to finish it is.
  const isHopeless = ({ action }) =>
    !remaining.some((offer) => offer.action === action && choice.isLegal(offer));
  const explained = ui.explained ?? barred.filter((offer) => isReady(offer) || isHopeless(offer));
  return [
    tray,
    h(
      ".words",
      {},
      cards.length ? drawSelected(cards, remaining) : drawPrompt(),
      drawReasons(explained, remaining.some(choice.isLegal)),
    ),
    h(
      ".moves",
      {},
      groups,
      isNarrowed && h("button.back", { onclick: putBack, title: "Esc" }, "Back"),
      game.result && h("button.move", { onclick: openScores }, "Score sheet"),
      game.result && game.host && h("button.move", { onclick: openNewGame }, "New game"),
    ),
  ];
}

export function putBack() {
  const [card] = ui.choice.cards;
  choice.clearChoice();
  ui.redraw({ toCard: card });
}

const isReady = (offer) => !choice.openPicks(offer).length;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return [...groups.values()];
}

// Cards that can be chosen but do not lie in sight, as in a search of the deck.
function drawTray() {
  const loose = choice.offers().flatMap((offer) => offer.picks.flatMap((pick) => pick.loose ?? []));
  const cards = groupBy(loose, (card) => card.id).map(([card]) => drawSpot(card));
  return cards.length > 0 && h(".tray", { role: "group", "aria-label": "To choose from" }, cards);
}

function drawPrompt() {
  const { question, result, sealed } = game;
  if (result) return [h("span.status", {}, "Game over"), h("p.prompt", {}, `${verdict()}.`)];
  if (!question) {
    const names = game.seats.flatMap((seat, number) => (seat.waiting ? nameOf(number) : []));
    return [
      h("span.status", {}, game.seat === null ? "Watching" : "Waiting"),
      h("p.prompt", {}, `Waiting for ${listed(names) || "chance"}…`),
      sealed && h("p.hint", {}, `Your sealed move: ${withNames(spaced(sealed))}`),
    ];
  }
  const hasCards = choice.highlights().playable.size > 0 && ui.choice.action === null;
  const chosen = question.chosen.length > 0 && `Chosen so far: ${question.chosen.join(", ")}.`;
  return [
    h("span.status.yours", {}, "Your move", hasCards && h("span", {}, " · pick a glowing card")),
    h("p.prompt", {}, withNames(question.text) || "Choose a move."),
    chosen && h("p.hint", {}, withNames(chosen)),
  ];
}

function drawSelected(cards, remaining) {
  const card = cards.at(-1);
  const facts = [...(card.marks ?? []), ...tokensOf(card).map(factInWords)];
  const needsMore = remaining.some((offer) => choice.isLegal(offer) && !isReady(offer));
  const hint = needsMore && remaining.length > 1
    ? `Now pick another glowing card${choice.highlights().seats.size ? ", or a player" : ""}.`
    : !remaining.length && (game.question ? "No move uses this card now." : "It is not your move.");
  return [
    h(
      "p.prompt",
      {},
      h("b", {}, cards.map((one) => (one.name ? withCopy(one) : `Card ${one.position}`)).join(", ")),
      facts.length > 0 && !card.index && h("small", {}, ` ${facts.join(" · ")}`),
    ),
    card.text && h("p.card-text", {}, card.text),
    hint && h("p.hint", {}, hint),
  ];
}

function drawReasons(offers, someAreLegal) {
  const pairs = offers.flatMap((offer) => offer.reasons.map((reason) => ({ offer, ...reason })));
  return groupBy(pairs, ({ text }) => text).map((same) => {
    const [{ offer, text, values }] = same;
    const isWhole = same.length === 1 && (offer.picks.length > 1 || offer.picks[0]?.effect);
    const what = isWhole ? labelOf(offer).flat().join(" ") : capital(spaced(offer.action));
    return h(
      "p.reason",
      { key: text },
      h("b", {}, someAreLegal ? `${what}: ` : "Not allowed: "),
      withNames(text),
      same.length === 1 && values && h("small", {}, ` (${withNames(values).replaceAll("`", "")})`),
    );
  });
}

// One action's moves: a button each if they are few, and otherwise one value at a time.
function drawAction(offers) {
  const [{ action, picks }] = offers;
  const wordsAt = (index) => groupBy(offers, (offer) => choice.wordOf(offer.picks[index]));
  const varying = picks.flatMap((_, index) => (wordsAt(index).length > 1 ? index : []));
  const title = game.question.about[action];
  if (!offers.some(choice.isLegal) && offers.length > 1) {
    return drawButton(offers, [[capital(spaced(action))]], title);
  }
  if (offers.length <= (varying.length > 1 ? 3 : MOST_WHOLE_MOVES) || !varying.length) {
    return offers.map((offer) => drawButton([offer], labelOf(offer), title));
  }
  const [index] = varying;
  const heading = labelOf({ action, picks: picks.slice(0, index) }, true).flat().join(" ");
  const take = (some, event) =>
    varying.length > 1
      ? choice.narrow(action, index, choice.wordOf(some[0].picks[index]))
      : choice.play(some[0], event);
  const values = wordsAt(index);
  return h(
    ".step",
    { key: `${action} ${index}`, role: "group", "aria-label": heading, title },
    h("span.heading", {}, heading),
    values.length > MOST_BUTTONS
      ? drawList(values.filter((some) => some.some(choice.isLegal)), index, heading, take)
      : values.map((some) => drawButton(some, [pickWords(some[0].picks[index])], null, take, index)),
  );
}

function drawList(values, index, heading, take) {
  const onclick = (event) => take(values[event.target.previousSibling.selectedIndex], event);
  return [
    h(
      "select",
      { "aria-label": heading },
      values.map(([offer]) => h("option", {}, pickWords(offer.picks[index]).join(" "))),
    ),
    h("button.move", { onclick }, "OK"),
  ];
}

function drawButton(offers, label, title, take = null, index = null) {
  const legal = offers.filter(choice.isLegal);
  const onclick = (event) => {
    if (legal.length) return take ? take(legal, event) : choice.play(legal[0], event);
    ui.explained = offers;
    ui.redraw();
  };
  const [{ move, picks }] = offers;
  const colour = (index === null ? picks : [picks[index]]).find((pick) => pick.colour)?.colour;
  return h(
    "button.move",
    {
      key: move,
      is: { barred: !legal.length, tinted: colour, aside: !picks.length && hasOtherKinds() },
      style: tint(colour),
      "aria-label": !legal.length && `${label.flat().join(" ")}: not allowed. See why`,
      title,
      onclick,
    },
    label.flat().join(" "),
  );
}

// "End turn" should not look like the thing to do while cards can be played.
const hasOtherKinds = () => choice.offers().some((o) => o.picks.length && choice.isLegal(o));

const pickWords = (pick) =>
  pick.effect ? [pick.effect] : [pick.icon, withNames(pickName(pick))].filter(Boolean);

function pickName(pick) {
  const card = pick.cards && drawn.get(pick.cards[0]);
  if (!card) return pick.word;
  if (!card.name) return `card ${card.position}`;
  // The move names the pile where another has a card of this name.
  const [, pile] = pick.word.slice(card.name.length).match(/^ \((Player \d+'s .*?)(, copy \d+)?\)$/) ?? [];
  return withCopy(card) + (pile ? ` (${spaced(pile)})` : "");
}

function labelOf({ action, picks }, isHeading = false) {
  // The selected card's name is left out where there is more to say.
  const isOneCard = picks.filter((pick) => pick.cards).length === 1;
  const isBrief = isOneCard && (picks.length > 1 || isHeading);
  const words = picks
    .filter((pick) => !(isBrief && pick.cards && !pick.effect))
    .map((pick, n) => [...(n && pick.cards && picks[n - 1].cards ? ["→"] : []), ...pickWords(pick)]);
  if (action === "choose" && !isOneCard && !isHeading) {
    return words.map((some) => some.map(capital));
  }
  return [[verbOf(action) + (picks[0]?.effect ? ":" : "")], ...words];
}

function verbOf(action) {
  const isYesOrNo = choice.offers().some((offer) => offer.action === "accept");
  if (!(action in game.question.about)) {
    if (action === "accept") return "Yes";
    if (action === "skip") return isYesOrNo ? "No" : game.question.chosen.length ? "Done" : "Skip";
  }
  return capital(spaced(action));
}
