// Draws the bar above the table, and the problems and notices under it.

import { request } from "./connection.js";
import { openRules } from "./dialogs.js";
import { h } from "./dom.js";
import { fit } from "./fit.js";
import { drawHandStrip, hand, toggleHand } from "./hand.js";
import { openNewGame, openSeats } from "./host.js";
import { scrollLogToEnd } from "./log.js";
import { openSaves } from "./saves.js";
import { say } from "./speech.js";
import { capital, game, nameOf, ui } from "./state.js";
import { openYou } from "./you.js";
import "./why.js";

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

const toolsName = () => (ui.site ? say("Game") : say("Host"));

export function drawBar() {
  return [
    h(
      ".title",
      {},
      h("h1", {}, game.rules.title),
      h("ol.phase", { "aria-label": say("Phase") }, game.phase.map((name) => h("li", {}, capital(name)))),
    ),
    game.host && drawHostTools(),
    h(
      "nav.everybody",
      { "aria-label": say("Menu") },
      game.host && h("button.opener", toggling("hostOpen"), toolsName()),
      h("button.opener", toggling("logOpen"), say("Log")),
      h("button", { onclick: openRules }, say("Rules")),
      h("button", { onclick: openYou }, say("You")),
    ),
  ];
}

function drawHostTools() {
  const now = ui.following ? FOLLOW : String(game.seat);
  const places = [
    ...game.seats.map((_, seat) => [String(seat), say("Sit as {name}", { name: nameOf(seat) })]),
    [FOLLOW, say("Sit as whoever moves")],
    ["null", say("Only watch")],
  ];
  const sit = ({ target: { value } }) => {
    ui.following = value === FOLLOW;
    if (ui.following) followTheMover();
    else request({ type: "sit", seat: JSON.parse(value) });
    ui.redraw();
  };
  // A double click must not go two steps.
  const stepping = (type) => ({
    onclick: (event) => event.detail < 2 && request({ type, ticket: game.host[type] }),
    disabled: !game.host[type],
  });
  return h(
    "nav.host",
    { "aria-label": toolsName(), is: { open: ui.hostOpen } },
    !ui.site &&
      h(
        "select",
        { onchange: sit, "aria-label": say("Your seat") },
        places.map(([value, text]) => h("option", { value, selected: value === now }, text)),
      ),
    h("button", stepping("undo"), say("Undo")),
    h("button", stepping("redo"), say("Redo")),
    !ui.site && h("button", { onclick: toggleHand, "aria-pressed": String(hand.on) }, say("By hand")),
    h("button", { onclick: openSeats }, say("Seats")),
    h("button", { onclick: openSaves }, say("Saves")),
    h("button", { onclick: openNewGame }, say("New game")),
  );
}

// Lets one person play every seat.
export function followTheMover() {
  const seat = game.seats.findIndex(({ waiting, bot }) => waiting && !bot);
  if (ui.following && !game.question && seat >= 0 && seat !== game.seat) {
    request({ type: "sit", seat });
  }
}

export function drawProblems() {
  const connection = {
    lost: say("The connection is lost. Trying again…"),
    unknown: say("This link no longer leads to a table. Ask the host for a new one."),
  }[ui.connection];
  return [
    connection && h(".problem.mild", {}, h("b", {}, connection)),
    hand.on && drawHandStrip(),
    ui.site?.drawProblems(),
    (game.problems ?? []).map(drawProblem),
    game.notice && game.notice.id !== dismissed && drawNotice(game.notice),
  ];
}

function drawProblem({ title, text, details, stops }) {
  const playOn = () => request({ type: "play on" });
  return h(
    ".problem",
    { key: title, is: { mild: !details && stops } },
    h("p", {}, h("b", {}, title), " ", text),
    stops && game.host && h("button", { onclick: playOn }, say("Play on from here")),
    details && h("pre", { tabindex: 0, is: { prose: !details.includes("\n") } }, details),
  );
}

let dismissed = null;

function drawNotice({ id, title, lines }) {
  const onclick = () => {
    dismissed = id;
    ui.redraw();
    fit(true);
  };
  return h(
    ".announcement",
    { key: id },
    h("div", {}, h("b", {}, title), lines.length > 0 && h("ul", {}, lines.map((line) => h("li", {}, line)))),
    h("button.close", { onclick, "aria-label": say("Dismiss") }, "×"),
  );
}
