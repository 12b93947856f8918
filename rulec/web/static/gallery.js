// Looks through a pile.

import { describeCard, drawCard } from "./cards.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { capital, counted } from "./state.js";

export function openPile(pile) {
  const known = pile.cards.filter((card) => card.name);
  const unknown = pile.count - known.reduce((sum, card) => sum + card.count, 0);
  const draw = () => [
    unknown > 0 && h("p.note", {}, `You do not know ${counted(unknown, "card")} of this pile.`),
    h(".gallery", {}, known.map((c) => drawCard(c, { role: "img", "data-card": JSON.stringify(c.at), "aria-label": describeCard(c) }))),
  ];
  openDialog(`${capital(pile.name)}: ${counted(pile.count, "card")}`, draw, { wide: true });
}
