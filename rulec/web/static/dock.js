// Draws the question, the selected card's moves, and the reasons against those that are barred.

import { drawAmount } from "./amount.js";
import { drawSpot, drawn } from "./board.js";
import { factInWords, tint, tokensOf, withCopy } from "./cards.js";
import * as choice from "./choice.js";
import { h } from "./dom.js";
import { openNewGame } from "./host.js";
import { openScores } from "./sheet.js";
import { capital, game, listed, nameOf, spaced, ui, verdict, withNames } from "./state.js";

const MOST_WHOLE_MOVES = 6;
const MOST_BUTTONS = 14;

export function drawDock() {
  const tray = drawTray();
  const cards = ui.choice.cards.map((id) => drawn.get(id)).filter(Boolean);
  const remaining = choice.remaining();
  const isNarrowed = cards.length > 0 || ui.choice.action !== null || ui.choice.seat !== null;
  // A move that needs one more card has a button too, if there are few such.
  const few = remaining.filter((offer) => choice.isLegal(offer) || !isPointedAt(offer));
  const isShort = cards.length > 0 && few.length <= MOST_WHOLE_MOVES;
  const pressable = [
    ...remaining.filter(isReady),
    ...(isShort ? few.filter((offer) => !isReady(offer) && !offer.isStep) : []),
  ];
  const groups = groupBy(pressable, (offer) => offer.action).map(drawAction);
  const barred = cards.length ? remaining.filter((offer) => !choice.isLegal(offer)) : [];
  // A half-made move is refused only if every way to finish it is.
  const hopeful = new Set(remaining.filter(choice.isLegal).map((offer) => offer.action));
  const isHopeless = (offer) => !offer.isStep && !(isPointedAt(offer) ? hopeful.size : hopeful.has(offer.action));
  // Nothing is refused unasked while the selection is on its way to a set or a place.
  const leadsOn = remaining.some((offer) => choice.isLegal(offer) && isPointedAt(offer));
  const explained = ui.explained ?? barred.filter((offer) => !leadsOn && (isReady(offer) || isHopeless(offer)));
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

// Such moves come by the dozen, so the barred ones get no buttons.
const isPointedAt = (offer) => offer.picks.some((pick) => pick.set || pick.places);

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
  const loose = choice.offers().flatMap(choice.partsOf).flatMap((pick) => pick.loose ?? []);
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
  const glowing = ui.choice.action === null ? choice.highlights().playable : [];
  const hasSets = choice.offers().some((offer) => choice.hasSet(offer) && choice.isLegal(offer));
  const what = hasSets ? "glowing cards" : `a glowing ${sortsOf(glowing)}`;
  const chosen = question.chosen.length > 0 && `Chosen so far: ${question.chosen.join(", ")}.`;
  return [
    h("span.status.yours", {}, "Your move", glowing.size > 0 && h("span", {}, ` · pick ${what}`)),
    question.told && h("p.prompt", {}, h("b", {}, withNames(question.told))),
    h("p.prompt", {}, withNames(question.text) || "Choose a move."),
    chosen && h("p.hint", {}, withNames(chosen)),
    drawSecrets(choice.offers()),
  ];
}

const drawSecrets = (offers) =>
  Object.entries(game.question?.secrets ?? {})
    .filter(([action]) => offers.some((offer) => offer.action === action && choice.isLegal(offer)))
    .map(([action, note]) => h("p.hint", { key: action }, `${capital(spaced(action))}: ${note}`));

const sortsOf = (ids) => [...new Set([...ids].map((id) => drawn.get(id)?.sort ?? "card"))].join(" or ");

function drawSelected(cards, remaining) {
  const card = cards.at(-1);
  const facts = [...(card.marks ?? []), ...tokensOf(card).map(factInWords)];
  const needsMore = remaining.some((offer) => choice.isLegal(offer) && !isReady(offer));
  const { next, seats } = choice.highlights();
  const canConfirm = remaining.some((offer) => choice.isLegal(offer) && isReady(offer));
  const what = sortsOf(next) === "card" ? "another glowing card" : `a glowing ${sortsOf(next)}`;
  const hint = needsMore && (remaining.length > 1 || game.question.several)
    ? `${canConfirm ? "Press a button, or" : "Now"} pick ${what}${seats.size ? ", or a player" : ""}.`
    : !remaining.length && (game.question ? "No move uses this card now." : "It is not your move.");
  return [
    h(
      "p.prompt",
      {},
      h("b", {}, cards.map((one) => one.words ?? (one.name ? withCopy(one) : `Card ${one.position}`)).join(", ")),
      facts.length > 0 && !card.index && h("small", {}, ` ${facts.join(" · ")}`),
    ),
    card.text && h("p.card-text", {}, card.text),
    hint && h("p.hint", {}, hint),
    drawSecrets(remaining),
  ];
}

function drawReasons(offers, someAreLegal) {
  const pairs = offers.flatMap((offer) => offer.reasons.map((reason) => ({ offer, ...reason })));
  return groupBy(pairs, ({ text }) => text).map((same) => {
    const [{ offer, text, values }] = same;
    const isWhole = same.length === 1 && (offer.picks.length > 1 || offer.picks[0]?.effect || isPointedAt(offer));
    const what = isWhole ? labelOf(offer, false, true).flat().join(" ") : capital(spaced(offer.action));
    const lead = isWhole && isPointedAt(offer) ? `${what} is not allowed` : someAreLegal ? what : "Not allowed";
    return h(
      "p.reason",
      { key: text },
      h("b", {}, `${lead}: `),
      withNames(text),
      same.length === 1 && values && h("small", {}, ` (${withNames(values).replaceAll("`", "")})`),
    );
  });
}

// One action's moves: a button each if they are few, and otherwise one value at a time.
function drawAction(all) {
  // An amount that is barred gets its reasons when it is typed.
  const offers = all.some(choice.isLegal) ? all.filter((one) => choice.isLegal(one) || !one.amount) : all;
  const [{ action, picks }] = offers;
  const wordsAt = (index) => groupBy(offers, (offer) => choice.wordOf(offer.picks[index]));
  const varying = picks.flatMap((_, index) => (wordsAt(index).length > 1 ? index : []));
  const title = game.question.about[action];
  if (!offers.some(choice.isLegal) && (offers.length > 1 || offers[0].amount)) {
    return drawButton(offers, [[capital(spaced(action))]], title);
  }
  if (offers.length <= (varying.length > 1 ? 3 : MOST_WHOLE_MOVES) || !varying.length) {
    return offers.map((offer) =>
      offer.amount
        ? drawAmount(offer, labelOf(offer).flat().join(" "), title)
        : drawButton([offer], labelOf(offer), title),
    );
  }
  const [index] = varying;
  const heading = labelOf({ action, picks: picks.slice(0, index) }, true).flat().join(" ");
  const take = (some, event) =>
    varying.length > 1 || some[0].amount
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
  // A set that the selection does not yet make up is only a suggestion.
  const isSuggested = choice.hasSet(offers[0]) && !isReady(offers[0]);
  const colour = (index === null ? picks : [picks[index]]).find((pick) => pick.colour)?.colour;
  return h(
    "button.move",
    {
      key: move,
      is: { barred: !legal.length, tinted: colour, aside: isSuggested || (!picks.length && hasOtherKinds()) },
      style: tint(colour),
      "aria-label": !legal.length && `${label.flat().join(" ")}: not allowed. See why`,
      title,
      onclick,
    },
    label.flat().join(" "),
  );
}

// "End turn" should not look like the thing to do while cards can be played.
const hasOtherKinds = () => choice.offers().some((o) => o.picks.length && !o.amount && choice.isLegal(o));

const pickWords = (pick) =>
  pick.effect ? [pick.effect] : [pick.icon, withNames(pickName(pick))].filter(Boolean);

function pickName(pick) {
  // Copies that the move tells apart are named as it names them.
  if (pick.set) return pick.word.includes(" (") ? pick.word : pick.set.map(pickName).join(", ") || "no cards";
  const card = pick.cards && drawn.get(pick.cards[0]);
  if (!card) return pick.word;
  if (!card.name) return `card ${card.position}`;
  // The move names the pile where another has a card of this name.
  const [, pile] = pick.word.slice(card.name.length).match(/^ \((Player \d+'s .*?)(, copy \d+)?\)$/) ?? [];
  return withCopy(card) + (pile ? ` (${spaced(pile)})` : "");
}

const isThing = (pick) => pick.cards || pick.set || pick.places;

function labelOf({ action, picks }, isHeading = false, isWhole = false) {
  // The selected card's name is left out where there is more to say.
  const isOneCard = picks.filter((pick) => pick.cards).length === 1;
  const isBrief = isOneCard && !isWhole && (picks.length > 1 || isHeading);
  const words = picks
    .filter((pick) => !(isBrief && pick.cards && !pick.effect))
    .map((pick, n, kept) => [...(n && isThing(pick) && isThing(kept[n - 1]) ? ["→"] : []), ...pickWords(pick)]);
  if (action === "choose" && !isOneCard && !isHeading && !picks[0].set) {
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
