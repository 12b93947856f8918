// The player's name and settings, and the list of keys.

import { ask } from "./connection.js";
import { drawForm, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { game, nameOf, recall, remember } from "./state.js";

const KEYS = [
  ["Arrows", "Go from card to card"],
  ["Enter", "Pick a card, or make the move in focus"],
  ["1 to 9", "Press that button among your moves"],
  ["M", "Go to your moves"],
  ["Esc", "Put the card back"],
];

export function openYou() {
  const isSeated = game.seat !== null && !game.seats[game.seat].bot;
  const send = (form) => {
    remember("only moves", form.elements.only.checked);
    return isSeated ? ask({ type: "name", name: form.elements.yours.value }) : null;
  };
  const name = { name: "yours", maxlength: 24, autocomplete: "nickname", autofocus: true };
  openDialog("You", () =>
    drawForm(
      "Done",
      send,
      isSeated &&
        h(
          "label.field",
          {},
          "Your name",
          h("input", { ...name, value: game.seats[game.seat].name, placeholder: nameOf(game.seat) }),
        ),
      h(
        "label.check",
        {},
        h("input", { type: "checkbox", name: "only", checked: recall("only moves") }),
        h(
          "span",
          {},
          "Make my move for me when I have only one",
          h("small", {}, "Others may guess from the speed that you had no choice."),
        ),
      ),
      h("h3", {}, "Keys"),
      h("dl", {}, KEYS.map(([key, job]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, job)])),
      h("p.note", {}, "A double click plays a card that has one move."),
    ),
  );
}
