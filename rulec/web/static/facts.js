// Draws the fields of cards, players and the table.

import { h } from "./dom.js";
import { inARow, say } from "./speech.js";
import { capital, nameOf } from "./state.js";

export const tint = (colour) => ({ "--tint": colour && CSS.supports("color", colour) && colour });

export function valueInWords({ type, value, seat, entries }) {
  if (type === "list") return inARow(entries.map(valueInWords));
  if (type === "counter") return inARow(entries.map((one) => say("{name} {value}", { name: one.label, value: valueInWords(one) })));
  return seat === undefined || type === "truth" ? String(value) : nameOf(seat);
}

export function factInWords(fact) {
  const [name, value] = [fact.label, valueInWords(fact)];
  if (fact.type === "truth" && !fact.blank) return name;
  if (fact.place !== "cost") return say("{name}: {value}", { name, value });
  return name ? say("cost in {name}: {value}", { name, value }) : say("cost: {value}", { value });
}

function picture(look) {
  if (look?.image) return h("img.icon", { src: look.image, alt: "" });
  return look?.icon && h("span.icon", {}, look.icon);
}

// A colour never stands in place of its name.
const swatch = (look) => look?.colour && h("span.swatch", { style: tint(look.colour) });

// A field as a small token. `brief` leaves out the words that an icon can stand for.
export function drawFact(fact, brief = false) {
  const icon = picture(fact);
  const title = [capital(factInWords(fact)), fact.about, fact.private && say("Not everybody sees this.")].filter(Boolean).join("\n");
  const is = { blank: fact.blank, truth: fact.type === "truth", private: fact.private, veiled: fact.type === "hidden" };
  return h(
    "span.fact",
    { key: fact.name, is, title, "data-field": fact.name },
    icon || swatch(fact),
    fact.label && h("span.label", { is: { unseen: icon && brief && fact.type === "number" } }, fact.label),
    drawValue(fact, brief),
    fact.private && !brief && h("small", {}, say("private")),
  );
}

function drawValue(fact, brief) {
  if (fact.type === "truth") return null;
  if (fact.type === "hidden") return h("b", { role: "img", "aria-label": fact.value }, "?");
  if (fact.type === "counter") return fact.entries.map(drawEntry);
  const icon = picture(fact.look);
  return h("b", {}, icon || swatch(fact.look), !(icon && brief) && valueInWords(fact));
}

const drawEntry = (entry) =>
  h("b", { "data-member": entry.name }, picture(entry) || [swatch(entry), `${entry.label} `], entry.type === "hidden" ? "?" : valueInWords(entry));
