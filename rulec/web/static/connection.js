// The line to the server. It is opened again whenever it drops.

import { say } from "./speech.js";
import { game, ui } from "./state.js";

const UNKNOWN_LINK = 4404;
const LONGEST_WAIT = 2000;

let socket;
// The server answers requests in order.
let unanswered = [];

function openSocket() {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  if (game.host) address.searchParams.set("seat", game.seat);
  return new WebSocket(address);
}

export function connect(onNews, wait = 100) {
  socket = ui.site ? ui.site.open() : openSocket();
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (ui.connection !== "open") game.log = [];
    ui.connection = "open";
    wait = 100;
    if (news.answer) unanswered.shift()?.(news.answer);
    onNews(news);
  };
  socket.onclose = ({ code }) => {
    ui.connection = code === UNKNOWN_LINK ? "unknown" : "lost";
    for (const answer of unanswered.splice(0)) answer({ refused: say("The connection was lost.") });
    ui.redraw();
    if (code !== UNKNOWN_LINK) {
      setTimeout(() => connect(onNews, Math.min(2 * wait, LONGEST_WAIT)), wait);
    }
  };
}

// Gives the answer, which has `refused` if there is none.
export function query(request) {
  if (ui.connection !== "open") return Promise.resolve({ refused: say("There is no connection to the table.") });
  socket.send(JSON.stringify(request));
  return new Promise((resolve) => unanswered.push(resolve));
}

// Gives the reason for a refusal, or null.
export const ask = async (request) => (await query(request)).refused ?? null;

let toastTimer;

export function toast(text) {
  if (!text) return;
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 2500 + 30 * text.length);
}

export const request = (message) => ask(message).then(toast);
