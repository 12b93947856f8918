const assert = require("node:assert/strict");
const { test } = require("node:test");
const { scopes } = require("./scopes");
const { onEnterRules } = require("../language-configuration.json");

// A line, a piece of it, and how its scope starts.
const CASES = [
  ['rule limit "At most two.":', "rule", "storage.type"],
  ['rule limit "At most two.":', "limit", "entity.name.function"],
  ["card ワタ:", "ワタ", "entity.name.type"],
  ["    score 3 for p", "score", "keyword"],
  ["    let a = p.score", "score", "variable.other.property"],
  ["    score: 0 or more", "score", "variable"],
  ["    let topile = 1", "topile", "variable"],
  ["    let ワタin = 1", "ワタin", "variable"],
  ["    move card to me.hand", "card", "variable.other"],
  ["    move card to me.hand", "me", "variable.language"],
  ['    tell "🐉 {p.left} draws # two"', "p.left", "variable"],
  ['    tell "🐉 {p.left} draws # two"', " draws # two", "string"],
  ['    tell "a \\" if"', " if", "string"],
  ['    cancel # "why"', '# "why"', "comment"],
  ["    draw 12 from deck to p.hand", "12", "constant.numeric"],
  ['    vp: label "points", at corner', "label", "keyword"],
  ['    vp: label "points", at corner', "at corner", "keyword"],
  ["    lands: as row, grouped by terrain", "grouped by", "keyword"],
  ["    Plush: sideways, paired by number", "paired by", "keyword"],
  ["    Plush: sideways, paired by number", "sideways", "keyword"],
  ["    turns: hidden", "hidden", "keyword"],
  ["    hidden: bool", "hidden", "variable"],
];

for (const [line, piece, scope] of CASES) {
  test(`${piece} in ${line.trim()}`, async () => {
    const [tokens] = await scopes(line);
    const found = tokens.find(([text]) => text.trim() === piece.trim());
    assert.ok(found?.[1].startsWith(scope), JSON.stringify(tokens));
  });
}

test("an open quote ends with its line", async () => {
  const [, [first]] = await scopes('game "Oops\nphase main:');
  assert.deepEqual(first, ["phase", "storage.type.rulec"]);
});

test("a new line is indented under a head, and nowhere else", () => {
  const opens = (line) => new RegExp(onEnterRules[0].beforeText).test(line);
  assert.ok(['rule a "#1":', "phase main:  # why", "value a: int ="].every(opens));
  assert.ok(!["# Setting up:", '    tell "a:', "    rank: int"].some(opens));
});
