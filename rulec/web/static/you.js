// The player's name and settings, and the list of keys.

import { ask } from "./connection.js";
import { drawForm, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { say } from "./speech.js";
import { game, nameOf, recall, remember } from "./state.js";

const keys = () => [
  [say("Arrows"), say("Go to any card, pile, number or move")],
  ["Enter", say("Pick a card, look through a pile, or make the move in focus")],
  ["I", say("Look closely at the card in focus")],
  [say("1 to 9"), say("Press that button among your moves")],
  ["M", say("Go to your moves")],
  ["L", say("Go to the log, and back")],
  ["Esc", say("Put the card back, or take back a pick")],
];

export function openYou() {
  const isSeated = game.seat !== null && !game.seats[game.seat].bot;
  const send = (form) => {
    remember("always ask", form.elements.ask.checked);
    return isSeated ? ask({ type: "name", name: form.elements.yours.value }) : null;
  };
  const name = { name: "yours", maxlength: 24, autocomplete: "nickname", autofocus: true };
  openDialog(say("You"), () =>
    drawForm(
      say("Done"),
      send,
      isSeated &&
        h(
          "label.field",
          {},
          say("Your name"),
          h("input", { ...name, value: game.seats[game.seat].name, placeholder: nameOf(game.seat) }),
        ),
      h(
        "label.check",
        {},
        h("input", { type: "checkbox", name: "ask", checked: recall("always ask") }),
        h(
          "span",
          {},
          say("Ask me even when I have only one move"),
          h("small", {}, say("Otherwise such a move is made for you.")),
        ),
      ),
      h("h3", {}, say("Keys")),
      h("dl", {}, keys().map(([key, job]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, job)])),
      h("p.note", {}, say("A double click plays a card that has one move.")),
    ),
  );
}
