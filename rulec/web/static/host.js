// The host's dialogs for who plays: seats and their links, and a new game.

import { ask } from "./connection.js";
import { drawForm, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { say } from "./speech.js";
import { capital, game, ui } from "./state.js";

const option = (value, text, chosen) => h("option", { value, selected: value === chosen }, text);

function drawSeat(seat, { name, bot }, ...more) {
  const bots = [...new Set([...game.host.settings.bots, ...(bot ? [bot] : [])])];
  const gaps = { number: seat + 1 };
  const label = say("Player {number}'s name", gaps);
  return h(
    ".seat",
    { is: { added: seat >= game.seats.length } },
    h("input.name", { value: name, placeholder: say("Player {number}", gaps), maxlength: 24, "aria-label": label }),
    h(
      "select.who",
      { "aria-label": say("Who is Player {number}", gaps) },
      option("", say("Person"), bot ?? ""),
      bots.map((spec) => option(spec, say("Bot: {name}", { name: game.host.settings.botLabels[spec] ?? spec }), bot)),
    ),
    more,
  );
}

const seatRows = (form) => [...form.querySelectorAll(".seat:not([hidden])")];

// Only what was changed here, since a guest may have set their name while the dialog was open.
const changesToSeats = (form) =>
  seatRows(form).map((row) => {
    const [name, who] = row.querySelectorAll(".name, .who");
    return {
      ...(name.value !== name.defaultValue && { name: name.value }),
      ...((row.matches(".added") || !who.selectedOptions[0].defaultSelected) && { bot: who.value || null }),
    };
  });

// It copies the text of the field before it.
export function drawCopyButton(label) {
  const onclick = async ({ target }) => {
    target.previousSibling.select();
    // Browsers offer the newer call only on https and localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(target.previousSibling.value);
    else document.execCommand("copy");
    target.textContent = say("Copied");
  };
  return h("button", { type: "button", onclick, "aria-label": label }, say("Copy"));
}

const drawLink = (path, label, toCopy) =>
  h(".link", {}, h("input", { value: new URL(path, location.href).href, readonly: true, "aria-label": label }), drawCopyButton(toCopy));

export function openSeats() {
  const { links, watch } = game.host;
  const linkOf = (seat, gaps = { number: seat + 1 }) =>
    drawLink(links[seat], say("Player {number}'s link", gaps), say("Copy Player {number}'s link", gaps));
  const withLinks = () => [
    h("p.note", {}, say("Send each person their own link. It shows their cards and nobody else's.")),
    game.seats.map((seat, n) => drawSeat(n, seat, linkOf(n))),
    h("h3", {}, say("For spectators")),
    drawLink(watch, say("The spectators' link"), say("Copy the spectators' link")),
  ];
  const atOneDevice = () => [
    h("p.note", {}, say("Several people take turns at this device.")),
    game.seats.map((seat, n) => drawSeat(n, seat)),
  ];
  const send = (form) => ask({ type: "seats", seats: changesToSeats(form) });
  openDialog(ui.site ? say("Seats") : say("Seats and links"), () =>
    drawForm(say("Save"), send, ui.site ? atOneDevice() : withLinks()),
  );
}

export function openNewGame() {
  const { players, bots, decks, decksInPlay, variants, options, examples, example } = game.host.settings;
  const { deckLabels, exampleLabels } = game.host.settings;
  const count = players.includes(game.seats.length) ? game.seats.length : players[0];
  const seats = Array.from({ length: players.at(-1) }, (_, n) => {
    const deck = decks.includes(decksInPlay[n]) ? decksInPlay[n] : decks[n % decks.length];
    const row = drawSeat(
      n,
      game.seats[n] ?? { name: "", bot: bots[0] },
      decks.length > 0 &&
        h(
          "select.deck",
          { "aria-label": say("Player {number}'s deck", { number: n + 1 }) },
          decks.map((name) => option(name, say("Deck: {name}", { name: deckLabels[name] ?? name }), deck)),
        ),
    );
    row.hidden = n >= count;
    return row;
  });
  const onchange = ({ target }) => seats.forEach((row, n) => (row.hidden = n >= target.value));
  openDialog(say("New game"), () =>
    drawForm(
      say("Deal"),
      (form) => ask(readNewGame(form)),
      examples.length > 0 && [
        h(
          "label.field",
          {},
          say("Start from"),
          h("select.example", {}, option("", say("The beginning")), examples.map((title) => option(title, exampleLabels[title] ?? title, example))),
        ),
        h("p.note.for-example", {}, say("The example decides how many play. Bots fill any seats that are left.")),
      ],
      players.length > 1 &&
        h("label.field.count", {}, say("Players"), h("select", { onchange }, players.map((n) => option(n, String(n), count)))),
      seats,
      options.length > 0 && [h("h3", {}, say("Options")), options.map(drawOption)],
      variants.length > 0 && h("h3", {}, say("Variants")),
      variants.map((one) => drawCheck(h("input.variant", { type: "checkbox", value: one.name, checked: one.on }), one)),
      h("label.field", {}, say("Seed"), h("input.seed", { placeholder: say("A fresh shuffle") })),
      h("p.note", {}, ui.site ? say("The present game is kept under Saves.") : say("The links stay the same, and the present game is kept under Saves.")),
    ),
  );
}

function readNewGame(form) {
  const all = (selector) => [...form.querySelectorAll(selector)];
  const valueOf = (input) => String(input.type === "checkbox" ? input.checked : input.value);
  // An option that is left at its default follows that default when the rules are edited.
  const chosen = all(".option").filter((one) => valueOf(one) !== one.dataset.default);
  const example = form.querySelector(".example")?.value || null;
  return {
    type: "deal",
    example,
    seats: changesToSeats(form),
    decks: example ? [] : seatRows(form).flatMap((row) => row.querySelector(".deck")?.value ?? []),
    seed: form.querySelector(".seed").value,
    variants: all(".variant:checked").map((input) => input.value),
    options: Object.fromEntries(chosen.map((one) => [one.dataset.name, valueOf(one)])),
  };
}

const caption = ({ label, text }) => h("span", {}, capital(label), text && h("small", {}, text));

const drawCheck = (input, setting) => h("label.check", {}, input, caption(setting));

function drawOption(setting) {
  const { name, value, type, values, labels } = setting;
  const named = { "data-name": name, "data-default": String(setting.default) };
  if (typeof value === "boolean") {
    return drawCheck(h("input.option", { ...named, type: "checkbox", checked: value }), setting);
  }
  const input =
    type.is === "enum"
      ? h("select.option", named, values.map((member) => option(member, labels[member], value)))
      : h("input.option", { ...named, type: "number", value, min: type.low, max: type.high, required: true });
  return h("label.field", {}, caption(setting), input);
}
