// Reads from the page which card or number an element stands for, as the server wants it named.

import { game } from "./state.js";

function* cardsIn(piles = []) {
  for (const card of piles.flatMap((pile) => [...pile.cards, ...pile.remembered])) yield* [card, ...cardsIn(card.piles)];
}

function nameAt(place) {
  const areas = [game.table, ...game.players];
  const cards = areas.flatMap((area) => [...cardsIn(area.piles)]);
  return cards.find((card) => JSON.stringify(card.at) === place)?.name ?? null;
}

export function cardAt(element) {
  const { card, name } = element.closest("[data-card]")?.dataset ?? {};
  return card ? { at: JSON.parse(card), name: name ?? nameAt(card) } : null;
}

export function numberAt(element) {
  const field = element.closest("[data-field]");
  const owner = field?.closest("[data-card], [data-holder]");
  if (!owner) return null;
  // The keyboard stops at a whole row of entries, which then stands for its first.
  const member = (element.closest("[data-member]") ?? field.querySelector("[data-member]"))?.dataset.member;
  const keys = [field.dataset.field, ...(member ? [member] : [])];
  if (owner.dataset.holder) return { at: [...JSON.parse(owner.dataset.holder), ...keys], name: null };
  const { at, name } = cardAt(owner);
  return { at: [...at, "fields", ...keys], name };
}
