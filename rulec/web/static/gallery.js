// Looks through a pile, or closely at one card.

import { describeCard, drawCard, drawFact } from "./cards.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { say, sayN } from "./speech.js";
import { capital, game, nameOf } from "./state.js";

export const countOf = (cards) => cards.reduce((sum, card) => sum + card.count, 0);

const within = (piles) => piles.flatMap((pile) => [pile, ...pile.cards.flatMap((card) => within(card.piles ?? []))]);

const allPiles = () => within([game.table, ...game.players].flatMap((area) => area.piles));

// It follows the game while it is open. `only` is the label of one of the pile's groups.
export function openPile(first, only = null) {
  const now = () => allPiles().find(({ id }) => id === first.id) ?? { ...first, cards: [], remembered: [], count: 0 };
  const inSight = () => now().cards.filter((card) => (only ? card.group?.label === only : card.name));
  const title = () => {
    const [owner, seat] = first.at;
    const pile = only ? say("{pile} ({group})", { pile: first.name, group: only }) : first.name;
    const count = only ? countOf(inSight()) : now().count;
    return owner === "players"
      ? sayN("{name}, {pile}: {n} card", "{name}, {pile}: {n} cards", count, { name: nameOf(seat), pile })
      : capital(sayN("{pile}: {n} card", "{pile}: {n} cards", count, { pile }));
  };
  const draw = () => {
    const { count, cards, remembered } = only ? { count: 0, remembered: [] } : now();
    const unknown = count - countOf(inSight()) - countOf(remembered);
    const backs = cards?.filter((card) => !card.name && !remembered.some(({ at }) => at.at(-1) === card.at.at(-1)));
    return [
      drawGallery(inSight()),
      remembered.length > 0 && h(
        "section.remembered",
        { "aria-label": say("Remembered") },
        h("h3", {}, say("Remembered")),
        h("p.note", {}, say("These cards lie face down. You know them from what has happened.")),
        drawGallery(remembered),
      ),
      unknown > 0 && [
        h("p.note", {}, sayN("You do not know {n} card of this pile.", "You do not know {n} cards of this pile.", unknown)),
        game.host && drawGallery(backs.slice(0, unknown), "backs"),
      ],
    ];
  };
  openDialog(title, draw, { wide: true, live: true });
}

function drawGallery(cards, key = "faces") {
  const draw = ({ at, group, ...card }) =>
    drawCard(card, { "data-card": JSON.stringify(at), "aria-label": describeCard(card), onclick: () => openCard(at) }, "button");
  return cards.length > 0 && h(`.gallery.${key}`, { key }, cards.map(draw));
}

function cardAt(at) {
  const pile = allPiles().find((one) => String(one.at) === String(at.slice(0, -1)));
  const isThere = (card) => card.at.at(-1) <= at.at(-1) && at.at(-1) < card.at.at(-1) + card.count;
  const isFirst = (card) => card.at.at(-1) === at.at(-1);
  const remembered = pile?.remembered.find(isFirst);
  const card = remembered ?? pile?.cards.find(isFirst) ?? pile?.cards.find(isThere);
  return { ...(card ?? { position: at.at(-1) + 1 }), isRemembered: Boolean(remembered) };
}

// For the keyboard and for phones, which have no pointer to rest on a card or on one of its numbers.
export function openCard(at) {
  const { isRemembered, group, at: first, ...card } = cardAt(at);
  const badge = (fact) => {
    const drawn = drawFact(fact);
    return Object.assign(drawn, { role: "button", ariaLabel: drawn.title, tabIndex: 0 });
  };
  const tools = h(".card-tools.buttons");
  const draw = () =>
    h(
      ".close-up",
      { "data-card": JSON.stringify(at) },
      h(".gallery", {}, drawCard({ ...card, count: 1 }, { role: "img", "aria-label": describeCard(card), tabindex: 0 })),
      isRemembered && h("p.note", {}, say("This card lies face down. You know it from what has happened.")),
      h(".facts", {}, (card.facts ?? []).map(badge)),
      tools,
    );
  openDialog(card.title ?? say("A face-down card"), draw);
  tools.dispatchEvent(new CustomEvent("card-opened", { bubbles: true }));
}
