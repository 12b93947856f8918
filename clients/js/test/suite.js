// The tests of the API. This one file runs in Node and in Chromium, on the installed package.

import { assert } from "chai";
import * as rulec from "rulec";

let started;
const engine = () => (started ??= rulec.connect());
const rulesets = {};
const load = (name) => (rulesets[name] ??= engine().then((one) => one.load(name)));
const texts = (moves) => moves.map((move) => move.text);

async function failure(promise, kind, message) {
  const error = await promise.then(
    () => assert.fail(`No ${kind.name} was thrown.`),
    (error) => error,
  );
  assert.instanceOf(error, kind, error.stack);
  assert.instanceOf(error, rulec.RulecError);
  assert.equal(error.name, kind.name);
  assert.match(error.message, message);
  return error;
}

/** Seat 0 holds the King, and seat 1 the Jack. */
async function kingAgainstJack() {
  const game = await (await load("kuhn_poker")).start({ players: 2, chance: "manual" });
  for (const card of ["King", "Jack"]) await game.play(rulec.CHANCE, card);
  if (game.waiting[0] === rulec.CHANCE) await game.play(rulec.CHANCE, "Queen");
  return game;
}

const ORCHARD = `rulec 1
game "Orchard" "Pick one fruit.":
    players 1 to 1
card Fruit:
    worth: 0 to 9
table:
    tree: pile of Fruit
player:
    basket: pile of Fruit
cards Fruit from "fruit.csv" into tree
look:
    Fruit: image "art/fruit.png"
phase main "Pick a fruit.":
    for p in players:
        p acts: pick
action pick(fruit in tree) "Take it, and score twelve shared by its worth.":
    move fruit to me.basket
    score 12 / fruit.worth rounded down for me
`;
const PICTURE = Uint8Array.from({ length: 300_000 }, (_, at) => at % 256);
const orchard = async (more, settings) => {
  const files = { "fruit.csv": "name,worth\nPlum,4\nCrab,0\n", "art/fruit.png": PICTURE };
  return (await engine()).loadFiles({ "orchard.rules": ORCHARD, ...files, ...more }, settings);
};

/** `tables` are from recorded.py: Base64 for each file's name. */
export async function readsTables(tables) {
  for (const [name, base64] of Object.entries(tables)) {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const ruleset = await orchard({ [name]: new Blob([bytes]) }, { tables: { fruit: name } });
    const cards = (await ruleset.cards()).map(({ name, fields }) => [name, fields.worth]);
    assert.deepEqual(
      cards,
      [
        ["青森のりんご", 3],
        ["温州みかん", 2],
      ],
      name,
    );
  }
}

/** `recorded` is from recorded.py. */
export async function playsAsPythonDoes(name, recorded) {
  const ruleset = await load(name);
  assert.equal(ruleset.title, recorded.title);
  const game = await ruleset.start({ seed: BigInt(recorded.seed) });
  const follower = game.follow(0);
  for (const { seat, moves, move } of recorded.turns) {
    assert.equal(game.waiting.at(-1), seat);
    assert.deepEqual(texts(await game.moves(seat)), moves);
    await game.play(seat, move);
    assert.deepEqual((await follower.catchUp()).at(-1).view, await game.view(0));
  }
  const midway = { view: await game.view(0), log: await game.log(0), save: await game.save() };
  assert.deepEqual(midway, recorded.midway);
  assert.deepEqual(await game.changes(0), recorded.changes);
  assert.deepEqual(await game.playouts(2, { seed: 5 }), recorded.ends);
  assert.equal(await game.seed(), BigInt(recorded.seed));
  const restored = await ruleset.restore(recorded.midway.save);
  await restored.playout({ seed: 5 });
  const { scores, winners } = restored;
  assert.deepEqual({ history: await restored.history(), scores, winners }, recorded.end);
}

export const cases = {
  async "a ruleset has its members"() {
    const poker = await load("kuhn_poker");
    assert.deepInclude(poker, { name: "kuhn_poker", players: [2, 3], decks: [], options: {} });
    assert.includeMembers(
      (await poker.cards()).map(({ name }) => name),
      ["Jack", "Queen", "King"],
    );
    assert.includeMembers(await (await engine()).bundled(), ["hearts", "kuhn_poker"]);
    assert.match((await engine()).version, /^\d+\.\d+/);
  },

  async "a ruleset from memory is described, and played"() {
    const ruleset = await orchard();
    const { title, piles, looks } = await ruleset.describe({ language: "en" });
    assert.deepEqual([title, piles.map(({ name }) => name)], ["Orchard", ["tree", "basket"]]);
    assert.equal((await ruleset.file(looks.Fruit.image)).join(), PICTURE.join());
    await failure(ruleset.file("fruit.csv"), rulec.InvalidSettings, /fruit.csv/);
    const game = await ruleset.start();
    const { diagnostic, chain } = await failure(
      game.play(0, "pick Crab"),
      rulec.RuleFailure,
      /0|zero/,
    );
    assert.deepInclude(diagnostic, { file: "orchard.rules", line: 18 });
    assert.match(chain.join(), /pick/);
    await game.play(0, "pick Plum");
    assert.deepEqual(game.scores, [3]);
  },

  async "a ruleset's mistakes have their places"() {
    const loading = orchard({ "fruit.csv": "name,worth\nPlum,4\nMelon,10\n" });
    const { diagnostics } = await failure(loading, rulec.InvalidRuleset, /worth/);
    assert.deepInclude(diagnostics[0], { file: "fruit.csv", line: 3, severity: "error" });
    await failure(orchard({ "fruit.csv": undefined }), rulec.InvalidSettings, /`fruit.csv`/);
  },

  async "a game's status follows its moves"() {
    const game = await kingAgainstJack();
    const status = () => [game.players, game.waiting, game.over, game.winners];
    assert.deepEqual(status(), [2, [0], false, []]);
    await game.play(
      0,
      (await game.moves(0)).find((move) => move.action === "bet"),
    );
    assert.deepEqual(status(), [2, [1], false, []]);
    await game.play(1, "call");
    assert.deepEqual([...status(), game.scores], [2, [], true, [0], [2, -2]]);
    const won = (await game.ledger()).filter(({ seat }) => seat === 0);
    assert.equal(
      won.reduce((sum, { points }) => sum + points, 0),
      2,
    );
    assert.deepEqual((await game.history()).slice(-2), [
      [0, "bet"],
      [1, "call"],
    ]);
  },

  async "a seat sees its own cards alone"() {
    const game = await kingAgainstJack();
    const hands = (view) => view.players.map(({ hand }) => hand[0]?.name);
    assert.deepEqual(hands(await game.view(1)), [undefined, "Jack"]);
    assert.deepEqual(hands(await game.view(null)), [undefined, undefined]);
    assert.deepEqual(hands(await game.state()), ["King", "Jack"]);
    assert.deepEqual(await game.log(1, 2), (await game.log(1)).slice(2));
  },

  async "a secret is null, and a resample can infer from play"() {
    const dice = await (await load("liars_dice")).start({ seed: 1 });
    const { players } = (await dice.follow(0).catchUp()).at(-1).view;
    assert.deepEqual([players[0].cup.length, players[1].cup], [1, null]);

    // Whoever is to lead first holds the two of clubs.
    const game = await (await load("hearts")).start({ seed: 1, options: { passing: "none" } });
    const [leader] = game.waiting;
    for (let seed = 0; seed < 4; seed++) {
      const guess = await game.resample((leader + 1) % 4, { seed, infer: true });
      assert.deepEqual(texts(await guess.moves(leader)), ["play 2C"]);
    }
  },

  async "an edited ruleset, and a redrawn game"() {
    const cells = [{ card: "Crab", column: "worth", value: 6 }];
    const picked = await (await (await orchard()).edited({ cells })).start();
    await picked.play(0, "pick Crab");
    assert.deepEqual(picked.scores, [2]);

    const game = await (await load("kuhn_poker")).start({ players: 2, seed: 1 });
    const [{ seat, card }] = await game.draws();
    const held = async (one) => (await one.view(seat)).players[seat].hand[0].name;
    assert.equal(await held(game), card);
    assert.notEqual(await held(await game.redrawn(0)), card);
  },

  async "a move is spelt in actions"() {
    const game = await kingAgainstJack();
    const [bet] = await game.actionsOf(0, "bet");
    assert.equal(await game.actionsName(bet), "bet");
    assert.include(await game.actionsFollowing(0), bet);
    assert.isBelow(bet, (await game.actions()).count);
    assert.deepEqual([await game.actionsTake(0, bet), game.waiting], [[], [1]]);
  },

  async "a card keeps its key, hidden or not"() {
    const game = await (await load("hearts")).start({ seed: 1, options: { passing: "none" } });
    const [seat] = game.waiting;
    const follower = game.follow(null);
    const setup = await follower.catchUp();
    const [full, dealt] = [setup[0].view, setup.at(-1).view];
    const shuffled = setup.find(({ change }) => change.type === "shuffle").view;
    const held = dealt.players.flatMap(({ hand }) => rulec.cardKeys(hand));
    assert.equal(new Set(held).size, 52);
    assert.sameMembers(held, [...rulec.cardKeys(shuffled.table.deck)]);

    await game.play(seat, "play 2C");
    const [steps, none] = await Promise.all([follower.catchUp(), follower.catchUp()]);
    const { table, players } = steps.at(-1).view;
    assert.deepEqual([table.trick[0].name, none], ["2C", []]);
    assert.sameMembers([table.trick, players[seat].hand].flatMap(rulec.cardKeys), [
      ...rulec.cardKeys(dealt.players[seat].hand),
    ]);
    assert.deepEqual([full.table.deck.length, dealt.table.trick], [52, []]);
    assert.strictEqual(players[(seat + 1) % 4], dealt.players[(seat + 1) % 4]);
  },

  async "a field may have a name that JavaScript objects have"() {
    const rules = ORCHARD.replaceAll("basket", "__proto__").replaceAll("tree", "constructor");
    const game = await (await orchard({ "orchard.rules": rules })).start();
    await game.play(0, "pick Plum");
    const { view } = (await game.follow(0).catchUp()).at(-1);
    assert.equal(Object.entries(view.players[0])[0][1][0].name, "Plum");
    assert.deepEqual(view, await game.view(0));
  },

  async "a refused move says why, and changes nothing"() {
    const game = await (await load("hearts")).start({ seed: 1, options: { passing: "none" } });
    const [seat] = game.waiting;
    const barred = (await game.offers(seat)).find(({ reasons }) => reasons.length);
    const error = await failure(game.play(seat, barred.move), rulec.IllegalMove, /two of clubs/i);
    assert.deepEqual(error.reasons, await game.whyNot(seat, barred.move));
    assert.deepEqual([game.waiting, await game.history()], [[seat], []]);
    assert.deepEqual(await game.whyNot(seat, "play 2C"), []);
    assert.equal((await game.choose(seat, { bot: "random", seed: 1 })).text, "play 2C");
    const [strategy] = (await load("hearts")).strategies;
    assert.deepEqual(texts(await game.preferred(seat, strategy)), ["play 2C"]);
    const [two] = await game.preferred(seat, strategy, await game.moves(seat));
    assert.deepEqual(await game.allMoves({ start: two.id, count: 1 }), [two]);
    assert.lengthOf(await game.allMoves(), (await game.idCounts()).moves);
    await game.play(seat, "play 2C");
    assert.isAbove((await game.ruleCounts())[error.reasons[0].rule], 0);
  },

  async "the host edits a game, and asks why"() {
    const game = await kingAgainstJack();
    await game.edit("score 3 for player 2");
    assert.deepEqual(game.scores, [0, 3]);
    assert.deepEqual((await game.history()).at(-1), [rulec.HOST, "score 3 for player 2"]);
    assert.equal((await game.explain("player 2.score")).steps[1].rule, "the host");
    assert.isFalse((await game.explain("player 2.hand[1]", 0)).known);
    const error = await failure(game.edit("shuffle dekc"), rulec.InvalidEdit, /dekc/);
    assert.equal(error.diagnostics[0].column, 9);
  },

  async "copies are games of their own"() {
    const game = await kingAgainstJack();
    const copy = await game.clone();
    await copy.play(0, "bet");
    assert.deepEqual([game.waiting, copy.waiting], [[0], [1]]);
    const undone = await copy.rewound((await copy.history()).length - 1);
    assert.deepEqual(await undone.state(), await game.state());
    const guessed = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const { players } = await (await game.resample(0, { seed })).state();
      guessed.add(players.map(({ hand }) => hand[0].name).join());
    }
    assert.isNull(await (await game.resample(0)).seed());
    assert.includeMembers(texts(await game.allOutcomes()), ["Jack", "Queen", "King"]);
    assert.sameMembers([...guessed], ["King,Jack", "King,Queen"]);
    await copy.close();
    await failure(copy.moves(1), rulec.InvalidSettings, /No game is open/);
  },

  async "any amount of a long run can be played"() {
    const settings = { players: 2, seed: 1, options: { stack: 50_000 } };
    const game = await (await load("texas_holdem")).start(settings);
    const [seat] = game.waiting;
    assert.deepInclude((await game.amounts(seat))[0], { action: "raise_to", last: 50_000 });
    const raises = (await game.shortlist(seat, 6)).filter(({ action }) => action === "raise_to");
    assert.isAtMost(raises.length, 6);
    assert.equal(raises.at(-1).text, "raise_to 50000");
    await game.play(seat, "raise_to 12345");
    assert.notEqual(game.waiting[0], seat);
  },

  async "bots play whole games"() {
    const [poker, bots] = [await load("kuhn_poker"), ["random", "random"]];
    const records = await poker.autoplayGames(bots, [1, 2n ** 100n]);
    assert.deepEqual(
      records.map(({ scores: [one, other] }) => one + other),
      [0, 0],
    );
    const game = await poker.start({ players: 2, seed: 1 });
    const { scores } = await game.autoplayFinish(bots, 7);
    assert.isFalse(game.over);
    assert.deepEqual(await game.autoplayPlay(bots, 7), await game.history());
    assert.deepEqual([game.over, game.scores], [true, scores]);
  },

  async "calls that overlap each get their own answer"() {
    const game = await kingAgainstJack();
    const calls = [game.play(1, "bet"), game.play(0, "bet"), game.moves(0), game.moves(1)];
    const [early, , none, two] = await Promise.allSettled(calls);
    assert.instanceOf(early.reason, rulec.IllegalMove);
    assert.deepEqual([none.value, texts(two.value).sort()], [[], ["call", "fold"]]);
  },

  async "a wrong argument is named"() {
    const [poker, game] = [await load("kuhn_poker"), await kingAgainstJack()];
    for (const [call, message] of [
      [async () => (await engine()).load("haerts"), /Did you mean `hearts`/],
      [async () => (await engine()).load("花火\n\u2028🎴"), /花火\n\u2028🎴/],
      [() => poker.start({ player: 2 }), /Did you mean `players`/],
      [() => poker.start({ players: 9 }), /9/],
      [() => poker.start({ seed: Number("one") }), /`seed`.*NaN/],
      [() => poker.start({ seed: 1.5 }), /`seed`.*1\.5/],
      [() => poker.start(2), /settings.*object.*2/],
      [async () => (await engine()).loadFiles(new Map()), /in an object, by path/],
      [() => game.view(NaN), /`seat`.*NaN/],
      [() => game.view(), /needs `seat`/],
      [() => game.play(0), /needs `move`/],
    ]) {
      await failure(call(), rulec.InvalidSettings, message);
    }
  },

  async "a damaged save gives the game as far as it got"() {
    const poker = await load("kuhn_poker");
    const save = JSON.parse(await (await poker.start({ players: 2, seed: 1 })).save());
    const partly = poker.restore(
      JSON.stringify({
        ...save,
        moves: [
          [0, "bet"],
          [1, "bet"],
        ],
      }),
    );
    const { game } = await failure(partly, rulec.InvalidSave, /bet/);
    assert.deepEqual(await game.history(), [[0, "bet"]]);
    const opened = await poker.reopen(JSON.stringify({ ...save, moves: [[1, "bet"]] }));
    assert.deepEqual([opened.notes[0].type, opened.game.waiting], ["cut", [0]]);
    const damaged = poker.restore(JSON.stringify({ ...save, players: "two" }));
    assert.isNull((await failure(damaged, rulec.InvalidSave, /`players`/)).game);
  },

  async "an unloaded ruleset's games go on"() {
    const poker = await (await engine()).load("kuhn_poker");
    const game = await poker.start();
    await poker.unload();
    await failure(poker.start(), rulec.InvalidSettings, /No ruleset is open/);
    await game.playout();
    assert.isTrue(game.over);
  },
};

/** The last test. */
export async function closes() {
  const game = await kingAgainstJack();
  const unanswered = game.moves(0);
  (await engine()).close();
  await failure(unanswered, rulec.EngineStopped, /closed/);
  await failure(game.moves(0), rulec.EngineStopped, /closed/);
}
