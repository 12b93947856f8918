// The host's dialogs: seats and their links, a new game, and saves.

import { ask } from "./connection.js";
import { closeDialog, drawForm, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { openScores } from "./sheet.js";
import { capital, game, spaced } from "./state.js";

const option = (value, text, chosen) => h("option", { value, selected: value === chosen }, text);

function drawSeat(number, { name, bot }, ...more) {
  const bots = [...new Set([...game.host.settings.bots, ...(bot ? [bot] : [])])];
  const label = `Player ${number + 1}`;
  return h(
    ".seat",
    {},
    h("input.name", { value: name, placeholder: label, maxlength: 24, "aria-label": `${label}'s name` }),
    h(
      "select.who",
      { "aria-label": `Who is ${label}` },
      option("", "Person", bot ?? ""),
      bots.map((spec) => option(spec, `Bot: ${spec}`, bot)),
    ),
    more,
  );
}

const seatRows = (form) => [...form.querySelectorAll(".seat:not([hidden])")];

const readSeats = (form) =>
  seatRows(form).map((row) => ({
    name: row.querySelector(".name").value,
    bot: row.querySelector(".who").value || null,
  }));

function drawLink(path, label) {
  const value = new URL(path, location.href).href;
  const copy = async ({ target }) => {
    target.previousSibling.select();
    // Browsers offer the newer call only on https and localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(value);
    else document.execCommand("copy");
    target.textContent = "Copied";
  };
  return h(
    ".link",
    {},
    h("input", { value, readonly: true, "aria-label": label }),
    h("button", { type: "button", onclick: copy, "aria-label": `Copy ${label}` }, "Copy"),
  );
}

export function openSeats() {
  const { links, watch } = game.host;
  openDialog("Seats and links", () =>
    drawForm(
      "Save",
      (form) => ask({ type: "seats", seats: readSeats(form) }),
      h("p.note", {}, "Send each person their own link. It shows their cards and nobody else's."),
      game.seats.map((seat, n) => drawSeat(n, seat, drawLink(links[n], `Player ${n + 1}'s link`))),
      h("h3", {}, "For spectators"),
      drawLink(watch, "the spectators' link"),
    ),
  );
}

export function openNewGame() {
  const { players, bots, decks, decksInPlay, variants, options } = game.host.settings;
  const count = players.includes(game.seats.length) ? game.seats.length : players[0];
  const seats = Array.from({ length: players.at(-1) }, (_, n) => {
    const deck = decks.includes(decksInPlay[n]) ? decksInPlay[n] : decks[n % decks.length];
    const row = drawSeat(
      n,
      game.seats[n] ?? { name: "", bot: bots[0] },
      decks.length > 0 &&
        h(
          "select.deck",
          { "aria-label": `Player ${n + 1}'s deck` },
          decks.map((name) => option(name, `Deck: ${name}`, deck)),
        ),
    );
    row.hidden = n >= count;
    return row;
  });
  const onchange = ({ target }) => seats.forEach((row, n) => (row.hidden = n >= target.value));
  const send = (form) => {
    const all = (selector) => [...form.querySelectorAll(selector)];
    const valueOf = (input) => String(input.type === "checkbox" ? input.checked : input.value);
    return ask({
      type: "deal",
      seats: readSeats(form),
      decks: seatRows(form).flatMap((row) => row.querySelector(".deck")?.value ?? []),
      seed: form.querySelector(".seed").value,
      variants: all(".variant:checked").map((input) => input.value),
      options: Object.fromEntries(all(".option").map((one) => [one.dataset.name, valueOf(one)])),
    });
  };
  openDialog("New game", () =>
    drawForm(
      "Deal",
      send,
      players.length > 1 &&
        h(
          "label.field",
          {},
          "Players",
          h("select", { onchange }, players.map((n) => option(n, String(n), count))),
        ),
      seats,
      options.length > 0 && [h("h3", {}, "Options"), options.map(drawOption)],
      variants.length > 0 && h("h3", {}, "Variants"),
      variants.map(({ name, text, on }) =>
        drawCheck(h("input.variant", { type: "checkbox", value: name, checked: on }), name, text),
      ),
      h("label.field", {}, "Seed", h("input.seed", { placeholder: "A fresh shuffle" })),
      h("p.note", {}, "The links stay the same, and the present game is kept under Saves."),
    ),
  );
}

const caption = (name, text) => h("span", {}, capital(spaced(name)), text && h("small", {}, text));

const drawCheck = (input, name, text) => h("label.check", {}, input, caption(name, text));

function drawOption({ name, text, value, type, values }) {
  const { low, high } = type;
  const members = type.is === "enum" && values;
  const named = { "data-name": name };
  if (typeof value === "boolean") {
    return drawCheck(h("input.option", { ...named, type: "checkbox", checked: value }), name, text);
  }
  const input = members
    ? h("select.option", named, members.map((member) => option(member, spaced(member), value)))
    : h("input.option", { ...named, type: "number", value, min: low, max: high, required: true });
  return h("label.field", {}, caption(name, text), input);
}

export function openSaves() {
  const finish = (refusal) => {
    if (refusal) document.querySelector("#dialog .refusal").textContent = refusal;
    else closeDialog();
  };
  const upload = async ({ target }) => {
    const [body] = target.files;
    if (!body) return;
    const answer = await fetch("save", { method: "POST", body }).catch(() => null);
    target.value = "";
    finish(answer ? await answer.text() : "The file could not be sent.");
  };
  const drawEarlier = (name) => {
    const [, day, hour, minute, moves] = name.match(/^(.+)_(\d+)\.(\d+)\.\d+_(\d+)-moves/) ?? [];
    return h(
      "li",
      {},
      h("span", {}, day ? `${day}, ${hour}:${minute} · ${moves} moves` : name),
      h("button", { onclick: () => ask({ type: "reopen", name }).then(finish) }, "Open"),
    );
  };
  const { earlier } = game.host;
  openDialog("Saves", () => [
    h("p.note", {}, "Every move is already kept on disk. A save tells every hidden card."),
    h(
      ".buttons",
      {},
      h("a.button.primary", { href: "save", download: true }, "Download this game"),
      h(
        "label.button",
        {},
        "Load a save…",
        h("input.unseen", { type: "file", accept: ".json,application/json", onchange: upload }),
      ),
      h("button", { onclick: openScores }, "Scores so far"),
    ),
    h("pre.refusal", { role: "alert" }),
    earlier.length > 0 && [h("h3", {}, "Earlier games"), h("ul.earlier", {}, earlier.map(drawEarlier))],
  ]);
}
