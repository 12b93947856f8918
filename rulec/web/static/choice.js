// Narrows the moves on offer down to one: by cards first, then by action and value.

import { ask, toast } from "./connection.js";
import { game, ui } from "./state.js";

const DOUBLE_CLICK = 400;

export const isLegal = (offer) => !offer.reasons.length;

export const offers = () => game.question?.offers ?? [];

export function clearChoice() {
  ui.choice = { cards: [], action: null, values: {}, seat: null };
  ui.explained = null;
}

// The offer's card picks that the selected cards leave open, or null if they do not fit it.
export function openPicks(offer) {
  const open = offer.picks.filter((pick) => pick.cards);
  for (const id of ui.choice.cards) {
    const index = open.findIndex((pick) => pick.cards.includes(id));
    if (index < 0) return null;
    open.splice(index, 1);
  }
  return open;
}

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

const idsIn = (picks) => new Set(picks.flatMap((pick) => pick.cards ?? []));

// Which cards can start a move, which cannot, and which would carry the present one on.
export function highlights() {
  const legal = offers().filter(isLegal);
  return {
    playable: idsIn(legal.flatMap((offer) => offer.picks)),
    offered: idsIn(offers().flatMap((offer) => offer.picks)),
    seats: new Set(remaining().filter(isLegal).flatMap(seatsOf)),
    next: idsIn(ui.choice.cards.length ? remaining().filter(isLegal).flatMap(openPicks) : []),
  };
}

export function pickCard(id, event) {
  const { cards } = ui.choice;
  const legal = remaining().filter(isLegal);
  if (cards.includes(id) && event.detail === 2) {
    if (legal.length === 1 && !openPicks(legal[0]).length) play(legal[0], event);
    return;
  }
  if (highlights().next.has(id) && !cards.includes(id)) {
    cards.push(id);
  } else {
    clearChoice();
    if (!cards.includes(id)) ui.choice.cards = [id];
  }
  ui.redraw({ toMoves: event.detail === 0 && ui.choice.cards.length > 0 });
}

export function pickSeat(seat, event) {
  const legal = remaining().filter(isLegal);
  if (ui.choice.seat === seat && event.detail === 2) {
    if (legal.length === 1) play(legal[0], event);
    return;
  }
  ui.choice.seat = ui.choice.seat === seat ? null : seat;
  ui.explained = null;
  ui.redraw({ toMoves: event.detail === 0 && ui.choice.seat !== null });
}

export function narrow(action, index, word) {
  ui.choice.action = action;
  ui.choice.values[index] = word;
  ui.explained = null;
  ui.redraw({ toMoves: true });
}

let playedAt = -Infinity;

export async function play(offer, event) {
  // The second half of a double click may land on a button of the next question.
  if (ui.pending || (event?.detail > 1 && event.timeStamp - playedAt < DOUBLE_CLICK)) return;
  playedAt = event?.timeStamp ?? playedAt;
  ui.pending = game.question.ticket;
  document.body.dataset.busy = "";
  toast(await ask({ type: "move", move: offer.move, ticket: ui.pending }));
  ui.pending = null;
  delete document.body.dataset.busy;
}
