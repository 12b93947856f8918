// A slider and a box for a move that takes an amount.

import { play } from "./choice.js";
import { h } from "./dom.js";
import { say } from "./speech.js";
import { ui } from "./state.js";

// A run is its first number, its last and its step. The slider counts through all the runs.
const lengthOf = ([first, last, step]) => (last - first) / step + 1;

function numberAt(runs, position) {
  for (const run of runs) {
    if (position < lengthOf(run)) return run[0] + position * run[2];
    position -= lengthOf(run);
  }
}

// How many of the amounts are less than this number.
const countBelow = (runs, number) =>
  runs.reduce((sum, run) => sum + Math.min(Math.max(Math.ceil((number - run[0]) / run[2]), 0), lengthOf(run)), 0);

export function drawAmount(offer, name, wordsFor, title) {
  const { runs, before, after, extent } = offer.amount;
  const last = countBelow(runs, Infinity) - 1;
  const typed = ui.amounts.get(offer.move) ?? String(runs[0][0]);
  const isNumber = /^\s*-?\d[\d, ]*$/.test(typed);
  const number = isNumber ? Number(typed.replace(/[, ]/g, "")) : runs[0][0];
  const position = Math.min(countBelow(runs, number), last);
  const isLegal = isNumber && numberAt(runs, position) === number;
  const set = (text) => {
    ui.amounts.set(offer.move, String(text));
    ui.redraw();
  };
  // The table says what is wrong with an amount that is not on offer.
  const onsubmit = (event) => {
    event.preventDefault();
    if (isNumber) play({ move: before + number + after }, event);
  };
  return h(
    "form.step.amount",
    { key: offer.move, "aria-label": name, title, onsubmit },
    h(
      "label.slider",
      {},
      h("input", {
        key: "slider",
        type: "range",
        max: last,
        value: position,
        "aria-label": name,
        "aria-valuetext": String(numberAt(runs, position)),
        oninput: ({ target }) => set(numberAt(runs, Number(target.value))),
      }),
      h("small", { title: extent }, extent),
    ),
    h("input", {
      key: "box",
      inputmode: runs[0][0] >= 0 && "numeric",
      autocomplete: "off",
      value: typed,
      "aria-label": say("{move}: amount", { move: name }),
      "aria-invalid": String(!isLegal),
      onclick: ({ target }) => target.select(),
      oninput: ({ target }) => set(target.value),
    }),
    h(
      "button.move",
      {
        key: offer.move,
        is: { barred: !isLegal },
        // The second half of a double click must not make the next bet too.
        onclick: (event) => {
          if (event.detail > 1) event.preventDefault();
        },
      },
      wordsFor(isNumber ? String(number) : "…"),
    ),
  );
}
