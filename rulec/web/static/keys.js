// The keyboard, and where the focus goes when the table changes.

import { putBack } from "./dock.js";
import { byId } from "./dom.js";
import { ARROWS, step } from "./reach.js";

const moves = () => [...document.querySelectorAll("#dock button.move")];

const firstMove = () => moves().find((button) => !button.matches(".barred"));

export function listenToKeys() {
  addEventListener("pointerdown", () => document.body.classList.remove("keyboard"));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    document.body.classList.add("keyboard");
    if (byId("dialog").open || target.matches("input, select, textarea, pre, #log")) return;
    // A key that is held down must not play a whole hand.
    if (event.repeat && !(key in ARROWS) && key !== "Tab") return event.preventDefault();
    if (key in ARROWS) step(target, firstChoice(), ...ARROWS[key])?.focus();
    else if (key === "Escape") putBack();
    else if (key.toLowerCase() === "m") focusChoice(true);
    else if (/^[1-9]$/.test(key)) moves()[key - 1]?.click();
    else return;
    event.preventDefault();
  });
}

const firstChoice = () =>
  document.querySelector(".payment button:not([aria-disabled=true])") ??
  document.querySelector(".card.next") ??
  document.querySelector("#dock .playable") ??
  document.querySelector(".hand .playable") ??
  document.querySelector(".playable") ??
  document.querySelector(".glows button.place") ??
  firstMove();

export function focusChoice(toMoves) {
  const next = document.querySelector(".card.next, .glows button.place");
  const target = toMoves ? (firstMove() ?? next) : firstChoice();
  target?.focus();
}

export const showOwnPlace = () => document.querySelector(".near").scrollIntoView({ block: "end" });

// One more Enter must not end the turn, so the focus never comes to such a button by itself.
const firstSafeChoice = () => (firstChoice()?.matches(".bare") ? document.querySelector("#dock .words") : firstChoice());

// For a new question. The focus stays where it is if the player is busy with something else.
export function attendToQuestion() {
  if (byId("dialog").open) return;
  const isFree = document.activeElement.matches("body, #felt *, #dock *");
  if (isFree && document.body.classList.contains("keyboard")) firstSafeChoice()?.focus();
  else if (!firstChoice()?.matches(".card")) showOwnPlace();
  else firstChoice().closest("#felt .pile")?.scrollIntoView({ block: "nearest" });
}
