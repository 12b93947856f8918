// The score sheet.

import { ask, request } from "./connection.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { say } from "./speech.js";
import { capital, colourOf, game, nameOf, verdict } from "./state.js";

export async function openScores() {
  const isPeeking = !game.result;
  if (isPeeking) await request({ type: "scores", wanted: true });
  const onClose = () => isPeeking && ask({ type: "scores", wanted: false });
  openDialog(() => (game.result ? verdict() : say("Scores so far")), drawSheet, { live: true, onClose });
}

// The host can give points by hand in any game.
export const hasPoints = () => game.rules.gives_points || game.sheet?.rows.length > 0;

// A game without points is explained by its last move.
function drawEnding() {
  const lines = game.log.filter((line) => line.move === game.log.at(-1).move && !line.bookkeeping);
  return lines.map((line) => h("p.ending", {}, line.text, line.type === "over" && line.why && h("small", {}, line.why)));
}

function drawSheet() {
  if (game.result && !hasPoints()) return drawEnding();
  const { rows = [], noughts = [] } = game.sheet ?? {};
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
  const table = h(
    "table.sheet",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, say("Rule")), seats.map(head))),
    h("tbody", {}, rows.map(line)),
    h("tfoot", {}, h("tr", {}, h("th", {}, say("Total")), seats.map((s) => cell("td", s, total(s))))),
  );
  const drawNought = ({ seat, text, why }) =>
    h("p.nought", { key: seat, style: { "--seat": colourOf(seat) } }, text, why && h("small", {}, why));
  return [table, game.host && !game.result && drawChange(seats), noughts.length > 0 && h("h3", {}, say("Why no points?")), noughts.map(drawNought)];
}

function drawChange(seats) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = event.target;
    const { seat, score } = form.elements;
    const refusal = await ask({ type: "set score", seat: Number(seat.value), value: score.valueAsNumber });
    form.querySelector(".refusal").textContent = refusal ?? "";
    if (!refusal) score.value = "";
  };
  return h(
    "form.score-change",
    { onsubmit },
    h("h3", {}, say("Change a score")),
    h(
      ".link",
      {},
      h("select", { name: "seat", "aria-label": say("Whose score") }, seats.map((value) => h("option", { value }, nameOf(value)))),
      h("input", { name: "score", type: "number", required: true, placeholder: say("New value"), "aria-label": say("New value") }),
      h("button.primary", {}, say("Change it")),
    ),
    h("pre.refusal", { role: "alert" }),
  );
}
