// Takes a step that has nothing to choose. Where that is a secret, it takes the player's usual time.

import { play } from "./choice.js";
import { byId } from "./dom.js";
import { game, hurries, ui } from "./state.js";

const TIME_TO_READ = 1100;
const FIRST_GUESS = [2000, 6000];
const LONGEST_THOUGHT = 30000;
const REMEMBERED = 40;
const ENOUGH_ALIKE = 3;

// How long this player took over real choices, as the others saw it.
const thoughts = [];
let asked = null;
let timer;

const between = (low, high) => low + Math.random() * (high - low);

function usualTime(phase) {
  const alike = thoughts.filter((thought) => thought.phase === phase);
  const some = alike.length >= ENOUGH_ALIKE ? alike : thoughts;
  if (!some.length) return between(...FIRST_GUESS);
  return some[Math.floor(between(0, some.length))].time * between(0.85, 1.15);
}

// For each new question, or for none. After an undo it would only make the move again.
export function goOnward(isAfterUndo) {
  const { question } = game;
  clearTimeout(timer);
  ui.isOnward = Boolean(question?.only) && hurries() && !isAfterUndo && !question.held;
  if (question?.held) return;
  const time = performance.now() - asked?.at;
  if (time < LONGEST_THOUGHT && !isAfterUndo) thoughts.push({ phase: asked.phase, time });
  thoughts.splice(0, thoughts.length - REMEMBERED);
  const phase = String(game.phase);
  asked = question && !question.only ? { phase, at: performance.now() } : null;
  if (!ui.isOnward) return;
  const isWatched = question.only.secret && !ui.following;
  timer = setTimeout(step, Math.max(TIME_TO_READ, isWatched ? usualTime(phase) : 0));
}

function step() {
  const only = game.question?.only;
  if (!only || !hurries()) return;
  const isBusy = byId("dialog").open || ui.moments.length || ui.pending || ui.connection !== "open";
  if (isBusy) timer = setTimeout(step, TIME_TO_READ);
  else play(only);
}
