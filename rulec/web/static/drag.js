// Drags a card to a pile. A tray offers every pile, since empty and hidden ones may not be drawn.

import { toast } from "./connection.js";
import { h } from "./dom.js";
import { cardAt } from "./pointing.js";
import { say } from "./speech.js";
import { game, nameOf } from "./state.js";

const LEAST_PULL = 6;

export function listenToDrags(felt, { isOn, destinations, drop }) {
  let drag = null;

  function end() {
    for (const part of [drag?.ghost, drag?.tray]) part?.remove();
    drag?.over?.classList.remove("drop-here");
    drag = null;
  }

  felt.addEventListener("pointerdown", (event) => {
    const element = isOn() && event.isPrimary && event.button === 0 && event.target.closest("[data-card]");
    if (element) drag = { element, card: cardAt(element), x: event.clientX, y: event.clientY, piles: [] };
  });

  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!drag || (!drag.ghost && Math.hypot(x - drag.x, y - drag.y) < LEAST_PULL)) return;
    if (!drag.ghost) lift(drag, destinations(drag.card), () => drag);
    drag.ghost.style.translate = `${x - drag.x}px ${y - drag.y}px`;
    drag.over?.classList.remove("drop-here");
    drag.over = targetAt(document.elementFromPoint(x, y), drag)?.element;
    drag.over?.classList.add("drop-here");
  });

  addEventListener("pointerup", async ({ clientX: x, clientY: y }) => {
    const ended = drag;
    const under = document.elementFromPoint(x, y);
    end();
    if (!ended?.ghost) return;
    swallowClick();
    await ended.listing;
    const target = targetAt(under, ended);
    const pile = under?.closest("[data-pile]")?.dataset.pile;
    if (target) drop(ended.card, target.pile, target.space);
    else if (pile && pile !== JSON.stringify(ended.card.at.slice(0, -1))) {
      toast(ended.refused ?? say("That pile holds other kinds of card."));
    }
  });

  addEventListener("pointercancel", end);
  addEventListener("keydown", ({ key }) => key === "Escape" && end());
}

function lift(drag, listing, current) {
  const { left, top, width } = drag.element.getBoundingClientRect();
  const style = { left: `${left}px`, top: `${top}px`, "--w": `${width}px` };
  const copy = drag.element.cloneNode(true);
  for (const name of ["data-id", "data-card"]) copy.removeAttribute(name);
  drag.ghost = h(".ghost-card", { style, inert: true }, copy);
  document.body.append(drag.ghost);
  drag.listing = listing.then(({ piles = [], refused }) => {
    Object.assign(drag, { piles, refused });
    if (current() === drag) document.body.append((drag.tray = drawTray(piles)));
  });
}

function drawTray(piles) {
  const drawOwner = (name, seat) => {
    const own = piles.filter((pile) => pile.seat === seat);
    const drawPile = ({ at, name, count }) => h("span", { "data-pile": JSON.stringify(at) }, name, h("small", {}, String(count)));
    return own.length > 0 && h("div", {}, h("b", {}, name), own.map(drawPile));
  };
  return h(".pile-tray", {}, drawOwner(say("The table"), null), game.seats.map((_, seat) => drawOwner(nameOf(seat), seat)));
}

// The nearest pile round the pointer that may hold the card. A card stands for its own pile.
function targetAt(under, { piles, card }) {
  const space = under?.closest("[data-space]")?.dataset.space.split(",").map(Number);
  const holds = ({ at }, { dataset }) =>
    dataset.pile === JSON.stringify(at) || dataset.card === JSON.stringify(at.slice(0, -2));
  for (let element = under; element; element = element.parentElement) {
    const pile = piles.find((one) => holds(one, element));
    if (!pile) continue;
    if (pile.spaces && space) return { element: under.closest("[data-space]"), pile, space };
    // Letting go where it was lifted changes nothing.
    return String(pile.at) === String(card.at.slice(0, -1)) && !pile.spaces ? null : { element, pile };
  }
  return null;
}

// A drag that ends on its own card ends in a click.
function swallowClick() {
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
