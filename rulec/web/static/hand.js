// The host's "By hand" mode, in which a click on a card moves it and makes no move of the game.

import { ask, query, request, toast } from "./connection.js";
import { drawForm, openDialog } from "./dialogs.js";
import { byId, h } from "./dom.js";
import { listenToDrags } from "./drag.js";
import { fit } from "./fit.js";
import { cardAt, numberAt } from "./pointing.js";
import { openScores } from "./sheet.js";
import { say, sayN } from "./speech.js";
import { game, ui } from "./state.js";

export const hand = { on: false, refusal: null };

export function toggleHand() {
  Object.assign(hand, { on: !hand.on, refusal: null });
  document.body.classList.toggle("by-hand", hand.on);
  ui.hostOpen = false;
  ui.redraw();
  fit(true);
}

export function drawHandStrip() {
  const onsubmit = async (event) => {
    event.preventDefault();
    const { statement } = event.target.elements;
    hand.refusal = await ask({ type: "edit", text: statement.value });
    if (!hand.refusal) statement.value = "";
    ui.redraw();
  };
  const typing = { name: "statement", required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false", wrap: "off", rows: 1 };
  return h(
    "form.hand-strip",
    { onsubmit },
    h("p", {}, h("b", {}, say("By hand.")), " ", say("Drag or click a card to move it, or click a number. Everybody is told.")),
    h(
      ".link",
      {},
      h("textarea", { ...typing, placeholder: game.host.statement, "aria-label": say("A statement of the rules") }),
      h("button", {}, say("Run")),
      h("button", { type: "button", onclick: openScores }, say("Scores")),
      h("button.primary", { type: "button", onclick: toggleHand }, say("Back to the game")),
    ),
    hand.refusal && h("pre", { tabindex: 0 }, hand.refusal),
  );
}

// Enter runs a statement of one line. After a colon it opens a block, which an empty line ends.
function onTyping(event) {
  const { key, shiftKey, isComposing, target } = event;
  if (key !== "Enter" || isComposing || !target.matches(".hand-strip textarea")) return;
  event.preventDefault();
  const line = target.value.slice(0, target.selectionStart).split("\n").at(-1);
  const opens = line.trimEnd().endsWith(":");
  const [indent] = line.match(/^ */);
  if (!(shiftKey || opens || (indent && line.trim()))) return target.form.requestSubmit();
  target.setRangeText(`\n${indent}${opens ? "    " : ""}`, target.selectionStart, target.selectionEnd, "end");
}

export const destinations = (card) => query({ type: "destinations", ...card });

const moving = (card, { at, card: holder, onTop }, more) => ({
  type: "move card",
  ...card,
  to: { at, card: holder, index: onTop ? 0 : null, ...more },
});

// A grid needs a space, which a drop on its name does not give.
function drop(card, pile, space) {
  if (pile.spaces && !space) openMove(card, pile);
  else request(moving(card, pile, space && { space, index: null }));
}

async function openMove(card, wanted = null) {
  const { refused, piles, mayTurn } = await destinations(card);
  if (refused) return toast(refused);
  const first = piles.find(({ at }) => String(at) === String(wanted?.at ?? card.at.slice(0, -1))) ?? piles[0];
  const onchange = ({ target }) => target.form.elements.where.replaceChildren(...drawPositions(piles[target.value]));
  const send = ({ elements: { pile, where, facing } }) =>
    ask(moving(card, piles[pile.value], { ...JSON.parse(where.value), facing: facing?.value || null }));
  const field = (label, ...select) => h("label.field.long", {}, label, h("select", ...select));
  const drawPile = (pile, value) =>
    h("option", { value, selected: pile === first }, sayN("{pile} ({n} card)", "{pile} ({n} cards)", pile.count, { pile: pile.title }));
  openDialog(card.name ? say("Move {card}", { card: card.name }) : say("Move a hidden card"), () =>
    drawForm(
      say("Move it"),
      send,
      field(say("To"), { name: "pile", onchange }, piles.map(drawPile)),
      field(say("Where"), { name: "where", required: true }, drawPositions(first)),
      mayTurn &&
        field(say("Facing"), { name: "facing" }, [
          h("option", { value: "" }, say("As the pile has it")),
          h("option", { value: "up" }, say("Face up")),
          h("option", { value: "down" }, say("Face down")),
        ]),
    ),
  );
  document.querySelector("#dialog [name=pile]").focus();
}

function drawPositions({ spaces, count, onTop, holdsIt }) {
  const option = (where, text, selected) => h("option", { value: JSON.stringify(where), selected }, text);
  if (spaces) return spaces.map((space) => option({ space, index: null }, say("Space {space}", { space })));
  const between = Array.from({ length: Math.max(count - 1 - holdsIt, 0) }, (_, n) => n + 1);
  return [
    option({ index: 0 }, say("First: on top, or on the left"), onTop),
    ...between.map((index) => option({ index }, say("As card {number}", { number: index + 1 }))),
    option({ index: null }, say("Last: at the bottom, or on the right"), !onTop),
  ];
}

function onClick(event) {
  const { target } = event;
  // A gallery's cards count too, so that one can be fetched from the middle of a pile.
  const card = hand.on && target.closest("#felt, .gallery") && cardAt(target);
  if (!card) return;
  event.stopPropagation();
  if (!numberAt(target)) openMove(card);
}

// A card's own dialog, which the keyboard and a long press open.
function onCardOpened({ target }) {
  const card = game.host && cardAt(target);
  if (card) target.append(h("button", { type: "button", onclick: () => openMove(card) }, say("Move to…")));
}

addEventListener("click", onClick, true);
addEventListener("keydown", onTyping);
addEventListener("card-opened", onCardOpened);
listenToDrags(byId("felt"), { isOn: () => hand.on, destinations, drop });
