// Several people at one device. Between their turns a curtain hides the table.

import { request } from "./connection.js";
import { byId, h, show } from "./dom.js";
import { say } from "./speech.js";
import { colourOf, game, nameOf, ui } from "./state.js";

const TIME_TO_SEE_THE_MOVE = 1500;

const curtain = h("dialog.cover", { id: "curtain", "aria-labelledby": "curtain-title" });
curtain.onkeydown = (event) => event.stopPropagation();
curtain.oncancel = (event) => event.preventDefault();
// A browser lets a second Esc close it, and then only a spectator's view lies behind it.
curtain.onclose = () => curtain.open || ui.redraw();
document.body.append(curtain);

let timer = null;
let lastSeat = null;
// The last player has asked for another look, and will say when it is over.
let isLookingAgain = false;

// The next person who has a move, if whoever holds the device has none.
function due() {
  const { seats, seat } = game;
  if (!seats || seats[seat]?.waiting || ui.connection !== "open") return null;
  const first = seat ?? lastSeat ?? -1;
  const inTurn = seats.map((_, n) => (first + 1 + n) % seats.length);
  return inTurn.find((one) => seats[one].waiting && !seats[one].bot) ?? null;
}

export function followTheDevice() {
  clearTimeout(timer);
  if (due() === null) {
    isLookingAgain = false;
    closeCurtain();
  } else if (game.seat === null || curtain.open) drawCurtain();
  else if (!isLookingAgain) timer = setTimeout(passWhenIdle, TIME_TO_SEE_THE_MOVE);
}

function passWhenIdle() {
  if (byId("dialog").open || ui.moments.length) timer = setTimeout(passWhenIdle, TIME_TO_SEE_THE_MOVE);
  else pass();
}

function pass() {
  clearTimeout(timer);
  if (due() === null) return;
  [lastSeat, isLookingAgain] = [game.seat, false];
  drawCurtain();
  request({ type: "sit", seat: null });
}

export function closeCurtain() {
  lastSeat = null;
  curtain.close();
}

function drawCurtain() {
  const seat = due();
  const name = nameOf(seat);
  // The second click of a double click was meant for what lay here before.
  const sit = (event) => event.detail < 2 && request({ type: "sit", seat });
  const lookAgain = async () => {
    isLookingAgain = true;
    await request({ type: "sit", seat: lastSeat });
    closeCurtain();
  };
  show(
    curtain,
    h("h1", { id: "curtain-title", tabindex: -1, autofocus: true, style: { color: colourOf(seat) } }, say("Pass the device to {name}", { name })),
    h("p.about", {}, say("Everybody else, look away.")),
    h("button.primary", { onclick: sit }, say("I am {name}", { name })),
    lastSeat !== null && lastSeat !== seat && h("button", { onclick: lookAgain }, say("Back to {name}'s cards", { name: nameOf(lastSeat) })),
  );
  if (!curtain.open) curtain.showModal();
  for (const id of ["calls", "toast", "speech"]) byId(id).replaceChildren();
}

export function drawPassing() {
  const seat = due();
  if (seat === null || !(isLookingAgain || (game.seat === null && !curtain.open))) return null;
  return h(
    ".problem.mild",
    { key: "passing" },
    h("p", {}, say("It is {name}'s turn.", { name: nameOf(seat) })),
    h("button", { onclick: pass }, say("Pass the device")),
  );
}
