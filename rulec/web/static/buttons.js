// The buttons that make moves, and their words.

import { drawAmount } from "./amount.js";
import { drawn } from "./board.js";
import { tint, withCopy } from "./cards.js";
import * as choice from "./choice.js";
import { h } from "./dom.js";
import { isBare } from "./presses.js";
import { allOf, inARow, say } from "./speech.js";
import { capital, game, ui } from "./state.js";

export const MOST_WHOLE_MOVES = 6;
const MOST_ALIKE = 3;
const MOST_BUTTONS = 14;

// Such moves come by the dozen, so the barred ones get no buttons.
export const isPointedAt = (offer) => offer.picks.some((pick) => pick.set || pick.places);

export const isReady = (offer) => !choice.openPicks(offer).length;

export const groupBy = (items, keyOf) => [...Map.groupBy(items, keyOf).values()];

// Where several actions would each have many buttons, the action is asked for first.
export function drawActions(offers) {
  const groups = groupBy(offers, (offer) => offer.action);
  const wide = groups.filter((group) => group.length > MOST_ALIKE && group.some(choice.isLegal));
  const ask = ([{ action }]) => choice.narrow(action);
  return groups.map((group) => {
    if (wide.length < 2 || !wide.includes(group)) return drawAction(group);
    const { label, about } = game.question.actions[group[0].action];
    return drawButton(group, say("{action}…", { action: label }), about, ask, -1);
  });
}

// One action's moves: a button each if they are few, and otherwise one value at a time.
function drawAction(all) {
  // An amount that is barred gets its reasons when it is typed.
  const offers = all.some(choice.isLegal) ? all.filter((one) => choice.isLegal(one) || !one.amount) : all;
  const [{ action, picks }] = offers;
  const wordsAt = (index) => groupBy(offers, (offer) => choice.wordOf(offer.picks[index]));
  const varying = picks.flatMap((_, index) => (wordsAt(index).length > 1 ? index : []));
  const { label, about: title, asks } = game.question.actions[action];
  if (!offers.some(choice.isLegal) && (offers.length > 1 || offers[0].amount)) return drawButton(offers, label, title);
  if (offers.length <= (varying.length > 1 ? MOST_ALIKE : MOST_WHOLE_MOVES) || !varying.length) {
    return offers.map((offer) => (offer.amount ? drawSlider(offer, title) : drawButton([offer], labelOf(offer), title)));
  }
  const [index] = varying;
  const heading = begun(action, picks.slice(0, index).map(pickWords));
  const take = (some, event) =>
    varying.length > 1 || some[0].amount
      ? choice.narrow(action, index, choice.wordOf(some[0].picks[index]))
      : choice.play(some[0], event);
  const values = wordsAt(index);
  return h(
    ".step",
    { key: `${action} ${index}`, role: "group", "aria-label": heading, title },
    h("span.heading", {}, heading, asks[index] && h("small", {}, asks[index])),
    values.length > MOST_BUTTONS
      ? drawList(values.filter((some) => some.some(choice.isLegal)), index, heading, take)
      : values.map((some) => drawButton(some, capital(pickWords(some[0].picks[index])), null, take, index)),
  );
}

function drawSlider(offer, title) {
  const { words } = offer.amount;
  // A choice of a number has no words of its own.
  const wordsFor = (amount) => (words.some(Boolean) ? words.join(amount) : begun(offer.action, [amount]));
  return drawAmount(offer, wordsFor("").trim(), wordsFor, title);
}

function drawList(values, index, heading, take) {
  const onclick = (event) => take(values[event.target.previousSibling.selectedIndex], event);
  return [
    h("select", { "aria-label": heading }, values.map(([offer]) => h("option", {}, pickWords(offer.picks[index])))),
    h("button.move", { onclick }, say("OK")),
  ];
}

function drawButton(offers, label, title, take = null, index = null) {
  const legal = offers.filter(choice.isLegal);
  const onclick = (event) => {
    if (legal.length) return take ? take(legal, event) : choice.play(legal[0], event);
    ui.explained = offers;
    ui.redraw();
  };
  const [offer] = offers;
  // A set that the selection does not yet make up is only a suggestion.
  const isSuggested = choice.hasSet(offer) && !isReady(offer);
  const colour = (index === null ? offer.picks : [offer.picks[index]]).find((pick) => pick?.colour)?.colour;
  return h(
    "button.move",
    {
      key: offer.move,
      is: { barred: !legal.length, tinted: colour, bare: isBare(offer), aside: isSuggested || (isBare(offer) && hasOtherKinds()) },
      style: tint(colour),
      "aria-label": !legal.length && say("{move}: not allowed. See why", { move: label }),
      title,
      onclick,
    },
    label,
  );
}

// "End turn" should not look like the thing to do while cards can be played.
const hasOtherKinds = () => choice.offers().some((o) => o.picks.length && !o.amount && choice.isLegal(o));

// The table words each of its moves. One that the page has put together is worded here.
export const labelOf = (offer) => offer.label ?? begun(offer.action, offer.picks.map(pickWords));

function begun(action, picks) {
  const { label } = game.question.actions[action];
  return picks.length ? say("{action} {picks}", { action: label, picks: inARow(picks) }) : label;
}

const pickWords = (pick) => pick.effect || [pick.icon, pickName(pick)].filter(Boolean).join(" ");

function pickName(pick) {
  if (pick.set) return allOf(pick.set.map(pickName)) || say("no cards");
  const card = pick.cards && drawn.get(pick.cards[0]);
  if (!card) return pick.name ?? pick.word;
  if (!card.name) return say("card {n}", { n: card.position });
  // The move names the pile where another has a card of this name.
  return pick.pile ? say("{card} ({pile})", { card: withCopy(card), pile: pick.pile }) : withCopy(card);
}
