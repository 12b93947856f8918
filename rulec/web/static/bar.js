// Draws the bar above the table, and the notices under it.

import { request } from "./connection.js";
import { openRules } from "./dialogs.js";
import { h } from "./dom.js";
import { openNewGame, openSaves, openSeats } from "./host.js";
import { scrollLogToEnd } from "./log.js";
import { capital, game, nameOf, ui } from "./state.js";
import { openYou } from "./you.js";

const FOLLOW = "follow";

// A small screen shows the log and the host's tools only when asked.
function toggling(panel) {
  const onclick = () => {
    ui[panel] = !ui[panel];
    ui.redraw();
    scrollLogToEnd();
  };
  return { onclick, "aria-pressed": String(ui[panel]) };
}

export function drawBar() {
  return [
    h(
      ".title",
      {},
      h("h1", {}, game.rules.title),
      h("ol.phase", { "aria-label": "Phase" }, game.phase.map((name) => h("li", {}, capital(name)))),
    ),
    game.host && drawHostTools(),
    h(
      "nav.everybody",
      { "aria-label": "Menu" },
      game.host && h("button.opener", toggling("hostOpen"), "Host"),
      h("button.opener", toggling("logOpen"), "Log"),
      h("button", { onclick: openRules }, "Rules"),
      h("button", { onclick: openYou }, "You"),
    ),
  ];
}

function drawHostTools() {
  const { undo } = game.host;
  const now = ui.following ? FOLLOW : String(game.seat);
  const places = [
    ...game.seats.map((_, seat) => [String(seat), `Sit as ${nameOf(seat)}`]),
    [FOLLOW, "Sit as whoever moves"],
    ["null", "Only watch"],
  ];
  const sit = ({ target: { value } }) => {
    ui.following = value === FOLLOW;
    if (ui.following) followTheMover();
    else request({ type: "sit", seat: JSON.parse(value) });
    ui.redraw();
  };
  const takeBack = (event) => event.detail < 2 && request({ type: "undo", ticket: undo });
  return h(
    "nav.host",
    { "aria-label": "Host", is: { open: ui.hostOpen } },
    h(
      "select",
      { onchange: sit, "aria-label": "Your seat" },
      places.map(([value, text]) => h("option", { value, selected: value === now }, text)),
    ),
    h("button", { onclick: takeBack, disabled: !undo }, "Undo"),
    h("button", { onclick: openSeats }, "Seats"),
    h("button", { onclick: openSaves }, "Saves"),
    h("button", { onclick: openNewGame }, "New game"),
  );
}

// Lets one person play every seat.
export function followTheMover() {
  const seat = game.seats.findIndex(({ waiting, bot }) => waiting && !bot);
  if (ui.following && !game.question && seat >= 0 && seat !== game.seat) {
    request({ type: "sit", seat });
  }
}

const CONNECTION = {
  lost: "The connection is lost. Trying again…",
  unknown: "This link no longer leads to a table. Ask the host for a new one.",
};

export function drawProblems() {
  const playOn = h("button", { onclick: () => request({ type: "play on" }) }, "Play on from here");
  return [
    ui.connection in CONNECTION && h(".problem.mild", {}, h("b", {}, CONNECTION[ui.connection])),
    (game.problems ?? []).map(({ title, text, details, stops }) =>
      h(
        ".problem",
        { key: title, is: { mild: !details && stops } },
        h("p", {}, h("b", {}, title), " ", text),
        stops && game.host && playOn,
        details && h("pre", { tabindex: 0, is: { prose: !details.includes("\n") } }, details),
      ),
    ),
  ];
}
