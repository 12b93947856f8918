// The large card beside the table: the one that is pointed at, or else the one that is picked.

import { drawn } from "./board.js";
import { drawCard } from "./cards.js";
import { byId, h, show } from "./dom.js";
import { say } from "./speech.js";
import { game, ui } from "./state.js";

// Long enough to cross the gap between two cards.
const LINGER = 200;

// The element is kept, and never its card, so that each drawing reads what it stands for now.
let pointed = null;
let leaving;

export function drawPreview() {
  if (!game.rules) return;
  const { id, face } = pointed?.isConnected ? pointed.dataset : {};
  const card = pointed?.isConnected ? (drawn.get(id) ?? game.faces.get(face)) : drawn.get(ui.choice.cards.at(-1));
  const hint = h("p", {}, game.rules.about, h("small", {}, say("Point at a card to read it here.")));
  show(byId("preview"), card?.name ? drawCard({ ...card, count: 1 }) : hint);
}

function pointAt(element) {
  pointed = element;
  drawPreview();
}

function follow({ target }) {
  const element = target.closest?.(".card[data-id], [data-face]");
  clearTimeout(leaving);
  if (element) pointAt(element);
  else if (pointed) leaving = setTimeout(pointAt, LINGER, null);
}

addEventListener("pointerover", follow);
addEventListener("focusin", follow);
document.documentElement.addEventListener("pointerleave", follow);
