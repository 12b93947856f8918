// A whole payment in one form: how much comes from each source.

import { tint } from "./cards.js";
import { play } from "./choice.js";
import { h } from "./dom.js";
import { say, sayN } from "./speech.js";
import { ui } from "./state.js";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

// The game asks source by source, until all is paid.
function movesOf(sources, amounts) {
  const asked = sources.slice(0, amounts.findLastIndex((amount) => amount > 0) + 1);
  return asked.map(({ before, after }, n) => before + amounts[n] + after);
}

export function drawPayment({ due, sources }) {
  const all = sum(sources.map((source) => source.most));
  const leastOf = (source) => Math.max(0, due - (all - source.most));
  const amounts = sources.map((source) => ui.amounts.get(source.after) ?? leastOf(source));
  const left = due - sum(amounts);
  const drawSource = (source, n) => {
    const set = (amount) => {
      ui.amounts.set(source.after, Math.max(leastOf(source), Math.min(source.most, Math.trunc(amount) || 0)));
      ui.redraw();
    };
    const stepper = (sign, by, isSpent, label) =>
      h("button", { key: sign, type: "button", "aria-label": label, "aria-disabled": String(isSpent), onclick: () => isSpent || set(amounts[n] + by) }, sign);
    return h(
      ".source",
      { key: source.after, is: { used: amounts[n] > 0 }, style: tint(source.colour) },
      h("span.what", {}, source.icon && `${source.icon} `, source.word, h("small", {}, say("up to {n}", { n: source.most }))),
      stepper("−", -1, amounts[n] <= leastOf(source), say("One less from {source}", { source: source.word })),
      h("input", {
        inputmode: "numeric",
        autocomplete: "off",
        value: amounts[n],
        "aria-label": source.word,
        onclick: ({ target }) => target.select(),
        oninput: ({ target }) => set(Number(target.value)),
      }),
      stepper("+", 1, amounts[n] >= source.most || left <= 0, say("One more from {source}", { source: source.word })),
    );
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (!left) play({ move: movesOf(sources, amounts) }, event);
  };
  const words = left > 0 ? sayN("Choose {n} more", "Choose {n} more", left) : left < 0 ? sayN("{n} too many", "{n} too many", -left) : say("Pay {n}", { n: due });
  return h(
    "form.payment",
    { "aria-label": say("Payment"), onsubmit },
    sources.map(drawSource),
    h("button.move", { key: "pay", is: { barred: left }, "aria-disabled": String(left !== 0), "aria-live": "polite" }, words),
  );
}
