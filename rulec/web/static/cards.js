// Draws cards, and the fields of cards, players and the table.

import { copyOf, h } from "./dom.js";
import { capital, withNames } from "./state.js";

const MOST_PIPS = 6;

export const tint = (colour) => ({ "--tint": colour && CSS.supports("color", colour) && colour });

export const shortName = (face) =>
  face.index && face.corner && face.name.length <= 3 && face.index !== face.name
    ? face.index + face.corner
    : face.name;

export const withCopy = (card) => shortName(card) + (card.copy ? ` #${card.copy}` : "");

export function factInWords(fact) {
  if (fact.type === "truth" && !fact.blank) return fact.label;
  return `${fact.label}: ${withNames(fact.value)}`;
}

export function describeCard(card) {
  if (!card.name) return `Hidden card ${card.position}`;
  const facts = card.facts.filter((fact) => !fact.blank).map(factInWords);
  return [card.name + (card.copy ? ` #${card.copy}` : ""), card.kind, ...(card.marks ?? []), ...facts, card.text].filter(Boolean).join(", ");
}

const picture = (look) =>
  look?.image ? h("img.icon", { src: look.image, alt: "" }) : look?.icon && h("span.icon", {}, look.icon);

// A field as a small token. `brief` leaves out the words that an icon can stand for.
export function drawFact(fact, brief = false) {
  const icon = picture(fact);
  const title = [capital(factInWords(fact)), fact.about, fact.private && "Not everybody sees this"].filter(Boolean).join(". ");
  const isWordless = icon && brief && fact.type === "number";
  return h(
    "span.fact",
    { key: fact.label, is: { blank: fact.blank, minor: fact.minor, truth: fact.type === "truth", private: fact.private, veiled: fact.type === "hidden" }, title },
    icon,
    h("span.label", { is: { unseen: isWordless } }, fact.label),
    drawValue(fact, brief),
    fact.private && !brief && h("small", {}, "private"),
  );
}

function drawValue({ type, value, look, entries }, brief) {
  if (type === "truth") return null;
  if (type === "hidden") return h("b", { role: "img", "aria-label": value }, "?");
  if (type === "counter") {
    return entries.map((entry) => h("b", {}, picture(entry) || `${entry.label} `, entry.type === "hidden" ? "?" : `${entry.value}`));
  }
  const icon = picture(look);
  return h("b", {}, icon, !(icon && brief) && withNames(value));
}

// `tag` is a button on the table, and a div where the card is only shown.
export function drawCard(card, attributes = {}, tag = "div") {
  const style = card?.name ? (card.index ? "plain" : "rich") : "back";
  const inside = { plain: plainFace, rich: richFace, back }[style];
  const { id, count, copy, piles, ...printed } = card ?? {};
  const signature = withNames(JSON.stringify(printed));
  return h(
    `${tag}.card.${style}${card?.down ? ".down" : ""}`,
    { ...attributes, style: tint(card?.colour) },
    copyOf(signature, () => h("span.face", {}, inside(card), style === "plain" && drawMarks(card))),
    count > 1 && h("span.copies", {}, `×${count}`),
    copy && h("span.copy", {}, `#${copy}`),
  );
}

const drawMarks = ({ marks }) =>
  marks && h("span.marks", {}, marks.map((mark) => h("span", { "data-mark": mark }, briefly(mark))));

const briefly = (mark) => mark.replace(/^gained /, "+ ").replace(/^lost (its own )?/, "− ");

const back = (card) => card?.numbered && h("span.position", {}, String(card.position));

function plainFace(card) {
  const index = () => [h("b", {}, card.index), card.corner && h("span", {}, card.corner)];
  const isNamed = card.name.length > 3;
  return [
    h("span.index", {}, index()),
    h(
      "span.centre",
      {},
      h("span.pip", { is: { number: !card.icon } }, card.icon ?? card.index),
      isNamed && h("span.title", {}, card.name),
    ),
    !isNamed && h("span.index.turned", {}, index()),
  ];
}

function richFace(card) {
  const facts = card.facts.filter((fact) => !fact.blank);
  // A member's name stands in the line under the picture, unless its field needs naming.
  const members = facts.filter((fact) => fact.type === "member" && fact.fixed);
  const pips = card.icon || card.image ? [] : pipsOf(facts);
  const tokens = tokensOf(card).filter((fact) => !members.includes(fact));
  const line = [...members.map((fact) => fact.value), card.kind].filter(Boolean).join(" · ");
  return [
    h("span.name", {}, h("span", {}, card.name)),
    h(
      "span.art",
      {},
      card.image
        ? h("img", { src: card.image, alt: "", draggable: "false" })
        : pips.length
          ? h("span.pips", {}, pips.map((icon) => h("span", {}, icon)))
          : h("span.emblem", { is: { letter: !card.icon } }, card.icon ?? [...card.name][0]),
      card.corner && (card.corner !== card.icon || card.image) && h("span.corner", {}, card.corner),
      drawMarks(card),
    ),
    tokens.length > 0 && h("span.facts", {}, tokens.map((fact) => drawFact(fact, true))),
    card.text && h("span.text", {}, h("span", {}, card.text)),
    line && h("span.line", {}, line),
  ];
}

// A text field that only repeats a part of the name says nothing.
export const tokensOf = ({ facts = [], name }) =>
  facts.filter((fact) => !fact.blank && !(["words", "card"].includes(fact.type) && name.includes(fact.value)));

// A card with no picture of its own shows what it is worth: one icon for each.
function pipsOf(facts) {
  const amounts = facts.filter((fact) => fact.type === "number" && fact.icon && fact.value > 0);
  if (amounts.reduce((sum, fact) => sum + fact.value, 0) > MOST_PIPS) return [];
  return amounts.flatMap((fact) => Array(fact.value).fill(fact.icon));
}
