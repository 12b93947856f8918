// A click on a number shows its base and each rule that changed it. The host can change it there.

import { ask, query, toast } from "./connection.js";
import { byId, h } from "./dom.js";
import { hand } from "./hand.js";
import { numberAt } from "./pointing.js";
import { say } from "./speech.js";
import { game } from "./state.js";

const GAP = 8;

let open = null;
let clicks = 0;

function close() {
  open?.remove();
  open = null;
}

async function onClick({ target }) {
  if (open?.contains(target)) return;
  close();
  const click = ++clicks;
  const number = numberAt(target);
  if (!number) return;
  const anchor = target.closest("[data-member], [data-field]");
  const box = anchor.getBoundingClientRect();
  // The same click picks or opens that card, so only a number that needs a word gets one.
  const isAside = !hand.on && Boolean(target.closest("#felt .card:is(.playable, .next, .barred, .selected), #felt .stack"));
  const answer = await query({ type: "why", ...number });
  if (click !== clicks) return;
  if (answer.refused) return isAside || toast(answer.refused);
  if (isAside && !answer.isChanged) return;
  open = drawWhy(answer, number, isAside);
  // All that lies outside an open dialog is inert.
  (byId("dialog").open ? byId("dialog") : document.body).append(open);
  open.showPopover();
  place(open, box);
  if (isAside) return;
  open.comesFrom = anchor;
  (open.querySelector("input") ?? open).focus();
  open.querySelector("input")?.select();
}

function drawWhy({ title, value, rows, note, isNumber }, number, isAside) {
  return h(
    ".why",
    { popover: "manual", role: "dialog", "aria-label": title, tabindex: -1, is: { aside: isAside } },
    h("header", {}, h("b", {}, title), h("b.total", {}, value)),
    game.host && isNumber && !isAside && drawChange(number, value),
    rows.length > 0 && h("table", {}, rows.map(drawRow)),
    note && h("p.note", {}, note),
  );
}

const drawRow = ({ source, text, change, value, depth }) =>
  h(
    "tr",
    { is: { part: depth }, style: { "--depth": depth } },
    h("th", { scope: "row" }, source, text && h("small", {}, text)),
    h("td", {}, change),
    h("td", {}, value),
  );

function drawChange(number, value) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = event.target;
    const refusal = await ask({ type: "set number", ...number, value: form.elements.number.valueAsNumber });
    if (refusal) form.querySelector(".refusal").textContent = refusal;
    else leave();
  };
  return h(
    "form",
    { onsubmit },
    h(
      ".link",
      {},
      h("input", { name: "number", type: "number", value, required: true, "aria-label": say("New value") }),
      h("button.primary", {}, say("Change it")),
    ),
    h("pre.refusal", { role: "alert" }),
  );
}

// Above the number if there is room, since the moves lie below.
function place(panel, box) {
  const { width, height } = panel.getBoundingClientRect();
  const left = Math.min(box.left + (box.width - width) / 2, innerWidth - width - GAP);
  const top = box.top - height > 2 * GAP ? box.top - height - GAP : Math.min(box.bottom + GAP, innerHeight - height - GAP);
  Object.assign(panel.style, { left: `${Math.max(left, GAP)}px`, top: `${Math.max(top, GAP)}px` });
}

function leave() {
  open?.comesFrom?.focus();
  close();
}

function onKey(event) {
  if (!open) return;
  if (open.matches(".aside")) return close();
  // The table's own keys would make moves behind it.
  event.stopPropagation();
  if (event.key !== "Escape") return;
  event.preventDefault();
  leave();
}

// Before a card's own handler, which may redraw the card or stop the click.
addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
