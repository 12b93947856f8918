// Narrows the moves on offer down to one: by cards first, then by action and value.

import { ask, toast } from "./connection.js";
import { isEcho, noteMove } from "./presses.js";
import { say, sayN } from "./speech.js";
import { game, hurries, ui } from "./state.js";

export const isLegal = (offer) => !offer.reasons.length;

export function offers() {
  const { offers = [], several } = game.question ?? {};
  return several ? asSets(offers, ...several) : offers;
}

// A choice of several cards, as sets: the selected cards, and those with each other card.
function asSets(offers, fewest, most) {
  const slots = offers.filter(isLegal).flatMap(({ move, action, picks }) =>
    (picks[0]?.cards ?? []).map((id) => ({ ...picks[0], cards: [id], move, action })),
  );
  const chosen = ui.choice.cards.flatMap((id) => slots.find(({ cards }) => cards[0] === id) ?? []);
  const offerOf = (set, isStep) => ({
    move: set.map((slot) => slot.move),
    action: set[0].action,
    picks: [{ word: "", set }],
    reasons: set.length > most ? [{ text: sayN("Choose at most {n} card.", "Choose at most {n} cards.", most) }] : [],
    isStep,
  });
  return [
    ...(chosen.length >= Math.max(fewest, 1) ? [offerOf(chosen, false)] : []),
    ...slots.filter((slot) => !chosen.includes(slot)).map((slot) => offerOf([...chosen, slot], true)),
    ...offers.filter((offer) => !offer.picks.length || !isLegal(offer)),
  ];
}

export function clearChoice() {
  ui.choice = { cards: [], action: null, values: {}, seat: null };
  ui.explained = null;
}

// A move's picks, with each card of a set as one.
export const partsOf = (offer) => offer.picks.flatMap((pick) => pick.set ?? pick);

export const hasSet = (offer) => offer.picks.some((pick) => pick.set);

const idsOf = (pick) => pick.cards ?? pick.places ?? [];

// Cards are picked in any order, but places in the move's: from here, to there.
const inTurn = (open) => open.filter((pick) => pick.cards || pick === open.find((p) => p.places));

// The offer's cards and places that the selection leaves open, or null if it does not fit.
export function openPicks(offer) {
  const open = partsOf(offer).filter((pick) => idsOf(pick).length);
  for (const id of ui.choice.cards) {
    const pick = inTurn(open).find((one) => idsOf(one).includes(id));
    if (!pick) return null;
    open.splice(open.indexOf(pick), 1);
  }
  return open;
}

const nextPicks = (offer) => inTurn(openPicks(offer));

export function remaining() {
  const { action, values, seat } = ui.choice;
  return offers().filter(
    (offer) =>
      (action === null || offer.action === action) &&
      Object.entries(values).every(([index, word]) => wordOf(offer.picks[index]) === word) &&
      (seat === null || offer.picks.some((pick) => pick.seat === seat)) &&
      openPicks(offer),
  );
}

export const wordOf = (pick) => `${pick.word} ${pick.effect ?? ""}`;

// The players whom a click would pick. They come after the move's cards.
const seatsOf = (offer) =>
  openPicks(offer).length ? [] : offer.picks.flatMap((pick) => pick.seat ?? []);

const idsIn = (picks) => new Set(picks.flatMap(idsOf));

// Which cards can start a move, which cannot, and which would carry the present one on.
export function highlights() {
  const legal = offers().filter(isLegal);
  const left = remaining().filter(isLegal);
  // A place glows from the start only in a move that has no card to pick first.
  const firstPicks = (parts) => (parts.some((p) => p.cards) ? parts.filter((p) => p.cards) : inTurn(parts));
  const next = idsIn(ui.choice.cards.length ? left.flatMap(nextPicks) : []);
  for (const id of ui.choice.cards) next.delete(id);
  return {
    isUnderWay: next.size > 0 || (ui.choice.cards.length > 1 && remaining().some(hasSet)),
    playable: idsIn(legal.map(partsOf).flatMap(firstPicks)),
    offered: idsIn(offers().flatMap(partsOf)),
    seats: new Set(left.flatMap(seatsOf)),
    next,
  };
}

const carriesOn = (id, some) => ui.choice.cards.length > 0 && idsIn(some.flatMap(nextPicks)).has(id);

// A click on a card means its pile or its space, where that is what a move needs.
function meansPlace(id, place) {
  const { playable, offered, next } = highlights();
  if (!offered.has(place) || next.has(id) || ui.choice.cards.includes(id)) return false;
  if (next.has(place)) return true;
  return !playable.has(id) && (!offered.has(id) || carriesOn(place, remaining()));
}

// Putting a card somewhere needs no button as well.
export function pickPlace(id, event) {
  if (!carriesOn(id, remaining())) return pickCard(id, event);
  ui.choice.cards.push(id);
  const [offer, ...others] = remaining().filter(isLegal);
  if (offer && !others.length && !openPicks(offer).length && !offer.amount) {
    play(offer, event);
  } else if (!offer) {
    ui.explained = remaining();
    ui.choice.cards.pop();
    return ui.redraw();
  }
  ui.explained = null;
  ui.redraw({ toMoves: event.detail === 0 });
}

export function pickCard(id, event, place = null) {
  event.stopPropagation();
  if (meansPlace(id, place)) return pickPlace(place, event);
  const { cards } = ui.choice;
  const legal = remaining().filter(isLegal);
  const sets = remaining().filter(hasSet);
  if (cards.includes(id) && event.detail === 2) {
    const isOnly = legal.length === 1 && !legal[0].amount && !openPicks(legal[0]).some((p) => p.cards);
    if (isOnly) play(legal[0], event);
    if (isOnly || !sets.length) return;
  }
  if (cards.includes(id) && (sets.length || game.question?.several)) {
    cards.splice(cards.indexOf(id), 1);
    ui.explained = null;
  } else if (carriesOn(id, [...legal, ...sets]) && !cards.includes(id)) {
    cards.push(id);
    ui.explained = null;
  } else {
    clearChoice();
    if (!cards.includes(id)) ui.choice.cards = [id];
  }
  // The keyboard stays among the cards while a set can grow.
  const canGrow = remaining().some((offer) => hasSet(offer) && isLegal(offer) && openPicks(offer).length);
  ui.redraw({ toMoves: event.detail === 0 && ui.choice.cards.length > 0 && !canGrow });
}

export function pickSeat(seat, event) {
  const legal = remaining().filter(isLegal);
  if (ui.choice.seat === seat && event.detail === 2) {
    if (legal.length === 1 && !legal[0].amount) play(legal[0], event);
    return;
  }
  ui.choice.seat = ui.choice.seat === seat ? null : seat;
  ui.explained = null;
  ui.redraw({ toMoves: event.detail === 0 && ui.choice.seat !== null });
}

export function narrow(action, index, word) {
  ui.choice.action = action;
  if (word !== undefined) ui.choice.values[index] = word;
  ui.explained = null;
  ui.redraw({ toMoves: true });
}

// The table holds the move back if another pick belongs to it. With no event, it is the page's own.
export async function play(offer, event) {
  if (ui.pending) return;
  const what = `${game.seat} ${offer.move}`;
  if (event && isEcho(offer, what, event)) return toast(say("That looked like a second press, so nothing was done."));
  noteMove(what, event);
  await answer({ type: "pick", move: offer.move, hurried: hurries() });
}

export const takeBack = () => ui.pending || answer({ type: "take back" });

async function answer(request) {
  ui.pending = game.question.ticket;
  document.body.dataset.busy = "";
  toast(await ask({ ...request, ticket: ui.pending }));
  ui.pending = null;
  delete document.body.dataset.busy;
}
