// You play seat 0 of any ruleset, and bots play the rest. The address may give ?game=NAME&seed=1.

import { connect, IllegalMove } from "rulec";
import { Board, element } from "./board.js";
import { Turn } from "./turn.js";

const ME = 0;
const $ = (id) => document.getElementById(id);
const say = (text) => ($("status").textContent = text);
const address = new URLSearchParams(location.search);
let playing = new AbortController();
let lastLoad;

async function playThrough(game, board, signal) {
  const follower = game.follow(ME);
  const turn = new Turn(say, signal);
  $("log").replaceChildren();
  for (;;) {
    const steps = await follower.catchUp();
    await board.animate(steps, signal);
    const log = await game.log(ME, $("log").children.length);
    signal.throwIfAborted();
    $("log").prepend(...log.reverse().map(({ text }) => element("li", "", text)));
    if (game.over) break;

    const bot = game.waiting.find((seat) => seat !== ME);
    if (bot !== undefined) {
      say("The others are playing…");
      await game.play(bot, await game.choose(bot));
      continue;
    }
    const offers = await game.offers(ME);
    const { text, chosen } = board.view.asking;
    let prompt = chosen.length ? `${text} (${chosen.length} so far)` : text;
    while (prompt !== null) {
      const move = await turn.ask(prompt, offers, board.view);
      prompt = await game.play(ME, move).then(() => null, refusal);
    }
  }
  const winners = game.winners.map((seat) => (seat === ME ? "you" : `Player ${seat + 1}`));
  say(`Game over. Won by ${winners.join(" and ") || "nobody"}. Scores: ${game.scores.join(", ")}.`);
}

function refusal(error) {
  if (error instanceof IllegalMove) return error.message;
  throw error;
}

async function start(load) {
  playing.abort();
  const { signal } = (playing = new AbortController());
  let ruleset, game;
  lastLoad = load;
  say("Loading…");
  try {
    ruleset = await load();
    game = await ruleset.start({ seed: address.has("seed") ? BigInt(address.get("seed")) : null });
    const board = await Board.of(ruleset, $("board"), ME);
    signal.throwIfAborted();
    $("title").textContent = ruleset.title;
    await playThrough(game, board, signal);
  } catch (error) {
    if (!signal.aborted) say(error.message);
  }
  await Promise.all([game?.close(), ruleset?.unload()]);
}

const engine = await connect().catch((error) => {
  say(error.message);
  throw error;
});
const first = address.get("game") ?? "hearts";
for (const name of await engine.bundled()) $("bundled").add(new Option(name, name));
$("bundled").value = first;
$("bundled").onchange = ({ target: { value } }) => start(() => engine.load(value));
$("folder").onchange = ({ target }) => {
  const files = [...target.files].filter((file) => !file.webkitRelativePath.includes("/."));
  const named = Object.fromEntries(files.map((file) => [file.webkitRelativePath, file]));
  if (files.length) start(() => engine.loadFiles(named));
};
$("again").onclick = () => start(lastLoad);
start(() => engine.load(first));
