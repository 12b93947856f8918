// The dialogs that every player has: the menu, the rules, a pile's cards and the score sheet.

import { describeCard, drawCard } from "./cards.js";
import { ask, request } from "./connection.js";
import { byId, h, show } from "./dom.js";
import { capital, colourOf, counted, game, nameOf, recall, remember, verdict } from "./state.js";

// Draws the open dialog again after news, if it has no form that would lose its input.
let redrawOpen = null;

export function openDialog(title, draw, { live = false, wide = false, onClose = null } = {}) {
  const dialog = byId("dialog");
  const paint = () => {
    const close = h("button.close", { onclick: closeDialog, "aria-label": "Close" }, "×");
    const heading = h("h2", { id: "dialog-title" }, typeof title === "string" ? title : title());
    show(dialog, h("header", {}, heading, close), h(".content", {}, draw()));
  };
  dialog.replaceChildren();
  dialog.classList.toggle("wide", wide);
  paint();
  redrawOpen = live ? paint : null;
  dialog.onclose = () => dialog.open || onClose?.();
  dialog.onmousedown = (event) => event.target === dialog && closeDialog();
  if (dialog.open) dialog.querySelector(".close").focus();
  else dialog.showModal();
}

export const closeDialog = () => byId("dialog").close();

export const updateDialog = () => byId("dialog").open && redrawOpen?.();

// A form that stays open, and says why, if `send` gives a refusal.
export function drawForm(button, send, ...fields) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = event.target;
    const submit = form.querySelector(".submit");
    submit.disabled = true;
    const refusal = await send(form);
    submit.disabled = false;
    if (refusal) form.querySelector(".refusal").textContent = refusal;
    else closeDialog();
  };
  return h(
    "form",
    { onsubmit },
    fields,
    h("pre.refusal", { role: "alert" }),
    h("footer", {}, h("button.submit.primary", {}, button)),
  );
}

export function openPile(pile) {
  const known = pile.cards.filter((card) => card.name);
  const unknown = pile.count - known.reduce((sum, card) => sum + card.count, 0);
  const draw = () => [
    unknown > 0 && h("p.note", {}, `You do not know ${counted(unknown, "card")} of this pile.`),
    h(".gallery", {}, known.map((c) => drawCard(c, { role: "img", "aria-label": describeCard(c) }))),
  ];
  openDialog(`${capital(pile.name)}: ${counted(pile.count, "card")}`, draw, { wide: true });
}

export function openRules() {
  const { title, about, sections } = game.rules;
  openDialog(title, () => [
    about && h("p.note", {}, about),
    sections.map(({ title, lines }) => [
      h("h3", {}, title),
      h("dl", {}, lines.map(([name, text]) => [h("dt", {}, capital(name)), h("dd", {}, text)])),
    ]),
  ]);
}

export async function openScores() {
  const isPeeking = !game.result;
  if (isPeeking) await request({ type: "scores", wanted: true });
  const onClose = () => isPeeking && ask({ type: "scores", wanted: false });
  openDialog(() => (game.result ? verdict() : "Scores so far"), drawSheet, { live: true, onClose });
}

function drawSheet() {
  const rows = game.sheet ?? [];
  const seats = game.seats.map((_, seat) => seat);
  const total = (seat) => rows.reduce((sum, row) => sum + (row.points[seat] ?? 0), 0);
  const cell = (tag, seat, text, more) =>
    h(tag, { is: { winner: game.result?.winners.includes(seat) }, ...more }, String(text));
  const head = (seat) =>
    cell("th", seat, nameOf(seat), { scope: "col", style: { "--seat": colourOf(seat) } });
  const line = ({ rule, text, points }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, capital(rule), text && h("small", {}, text)),
      seats.map((seat) => cell("td", seat, points[seat] ?? "–")),
    );
  return h(
    "table.sheet",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Rule"), seats.map(head))),
    h("tbody", {}, rows.map(line)),
    h("tfoot", {}, h("tr", {}, h("th", {}, "Total"), seats.map((s) => cell("td", s, total(s))))),
  );
}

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
