// Compiled against the installed package, and never run.

import { cardKeys, connect, type Game, IllegalMove, type Move, type View } from "rulec";

const ruleset = await (await connect()).load("hearts");
const game: Game = await ruleset.start({ players: 4, seed: 1n, options: { passing: "none" } });
const view: View = await game.view(null);
const prompt: string | undefined = view.asking?.text;
const [move]: Move[] = await game.moves(0);
await game.play(0, move).catch((error: unknown) => {
  const rule: string | null = error instanceof IllegalMove ? error.reasons[0].rule : null;
});

for (const { change, view } of await game.follow(0).catchUp()) {
  const pile: string | null = change.type === "cards" ? change.to.pile : null;
  const hand = view.players[0].hand;
  const keys: readonly number[] = Array.isArray(hand) ? cardKeys(hand) : [];
}
const picture = new Blob([await ruleset.file((await ruleset.describe()).looks.hearts.image!)]);

// @ts-expect-error
ruleset.start({ player: 4 });
// @ts-expect-error
ruleset.start({ chance: "loaded" });
// @ts-expect-error
game.moves(null);
// @ts-expect-error
view.waiting[0].length;
