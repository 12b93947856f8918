// The line to the server. It is opened again whenever it drops.

import { game, ui } from "./state.js";

const UNKNOWN_LINK = 4404;
const LONGEST_WAIT = 2000;

let socket;
// The server answers requests in order.
let unanswered = [];

export function connect(onNews, wait = 100) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  if (game.host) address.searchParams.set("seat", game.seat);
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (ui.connection !== "open") game.log = [];
    ui.connection = "open";
    wait = 100;
    if (news.answer) unanswered.shift()?.(news.answer.refused ?? null);
    onNews(news);
  };
  socket.onclose = ({ code }) => {
    ui.connection = code === UNKNOWN_LINK ? "unknown" : "lost";
    for (const answer of unanswered.splice(0)) answer("The connection was lost.");
    ui.redraw();
    if (code !== UNKNOWN_LINK) {
      setTimeout(() => connect(onNews, Math.min(2 * wait, LONGEST_WAIT)), wait);
    }
  };
}

// Gives the reason for a refusal, or null.
export function ask(request) {
  if (ui.connection !== "open") return Promise.resolve("There is no connection to the table.");
  socket.send(JSON.stringify(request));
  return new Promise((resolve) => unanswered.push(resolve));
}

let toastTimer;

export function toast(text) {
  if (!text) return;
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 2500 + 30 * text.length);
}

export const request = (message) => ask(message).then(toast);
