// What the server has said, what the player is doing, and the words for both.

import { allOf, say, speak } from "./speech.js";

export const game = { log: [], faces: new Map() };

export const ui = {
  // `cards` has the ids of the selected piles and spaces too.
  choice: { cards: [], action: null, values: {}, seat: null },
  connection: "opening",
  // The ticket of a move that is on its way.
  pending: null,
  // What has been typed or slid, by the move that it is for.
  amounts: new Map(),
  // The refused moves whose reasons were asked for.
  explained: null,
  // The scenes that have passed and are still to be seen. The first is on the table.
  moments: [],
  // The page is about to make the only move.
  isOnward: false,
  following: false,
  logOpen: false,
  hostOpen: false,
  // A published table has no server, and no host. See site.js in rulec/publishing.
  site: null,
  redraw() {},
};

export function takeNews({ log, answer, moments, language, ...parts }) {
  if (language) speak(language);
  Object.assign(game, parts);
  if (!log) return;
  game.log = [...game.log.slice(0, log.kept), ...log.entries];
  for (const [name, face] of Object.entries(log.faces)) game.faces.set(name, face);
}

export const nameOf = (seat) => game.seats[seat]?.name || say("Player {number}", { number: seat + 1 });

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export const initialOf = (seat) => [...game.seats[seat].name][0] ?? String(seat + 1);

const SEAT_COLOURS = ["#f2c14e", "#7cc4f2", "#f29c8b", "#a9dd8c", "#cdaaf0", "#7fe0d2"];

export const colourOf = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];

export function verdict() {
  const { winners } = game.result;
  if (!winners.length) return say("Nobody wins");
  if (winners.length > 1) return say("{players} share the win", { players: allOf(winners.map(nameOf)) });
  return winners[0] === game.seat ? say("You win") : say("{player} wins", { player: nameOf(winners[0]) });
}

// Whether steps with nothing to choose are taken for the player.
export const hurries = () => !recall("always ask");

// A browser may have its storage turned off.
export function recall(name) {
  try {
    return localStorage.getItem(name) === "yes";
  } catch {
    return false;
  }
}

export function remember(name, on) {
  try {
    localStorage.setItem(name, on ? "yes" : "no");
  } catch {}
}
