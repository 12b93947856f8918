// Compiled against the installed package, and never run.

import { connect, type Game, IllegalMove, type Move, type View } from "rulec";

const ruleset = await (await connect()).load("hearts");
const game: Game = await ruleset.start({ players: 4, seed: 1n, options: { passing: "none" } });
const view: View = await game.view(null);
const prompt: string | undefined = view.asking?.text;
const [move]: Move[] = await game.moves(0);
await game.play(0, move).catch((error: unknown) => {
  const rule: string | null = error instanceof IllegalMove ? error.reasons[0].rule : null;
});

// @ts-expect-error
ruleset.start({ player: 4 });
// @ts-expect-error
ruleset.start({ chance: "loaded" });
// @ts-expect-error
game.moves(null);
// @ts-expect-error
view.waiting[0].length;
