// Draws cards. `rulec/common/faces.py` says what a face holds.

import { copyOf, h } from "./dom.js";
import { drawFact, factInWords, tint, valueInWords } from "./facts.js";
import { inARow, say, sayAs } from "./speech.js";
import { game } from "./state.js";

export { drawFact, factInWords, tint };

// Beyond so many letters, a text takes the room of the type line, and then of the picture.
const [LONG_TEXT, LONGER_TEXT] = [40, 75];

export const shortName = (face) =>
  face.index && face.corner && face.name.length <= 3 && face.index !== face.name
    ? face.index + face.corner
    : face.title;

export const withCopy = (card) => shortName(card) + (card.copy ? ` #${card.copy}` : "");

export function describeCard(card) {
  const notes = (card.notes ?? []).map(factInWords);
  if (!card.name) return inARow([say("Hidden card {position}", { position: card.position }), ...notes]);
  const name = card.title + (card.copy ? ` #${card.copy}` : "");
  const facts = card.facts.filter((fact) => !fact.blank).map(factInWords);
  return inARow([name, card.kind, ...(card.marks ?? []), ...facts, ...notes, card.text].filter(Boolean));
}

// `tag` is a button on the table, and a div where the card is only shown.
export function drawCard(card, attributes = {}, tag = "div") {
  const style = card?.name ? (card.index ? "plain" : "rich") : "back";
  const inside = { plain: plainFace, rich: richFace, back }[style];
  const { id, at, count, copy, piles, ...printed } = card ?? {};
  const signature = JSON.stringify([printed, game.seats?.map((seat) => seat.name)]);
  const is = { down: card?.down, pale: card?.light, painted: card?.index && card.suit, noted: card?.notes };
  return h(
    `${tag}.card.${style}`,
    { ...attributes, is: { ...attributes.is, ...is }, style: { ...attributes.style, ...tint(card?.colour) } },
    copyOf(signature, () => h("span.face", {}, inside(card), drawNotes(card?.notes))),
    count > 1 && h("span.copies", {}, `×${count}`),
    copy && h("span.copy", {}, `#${copy}`),
  );
}

const drawMarks = ({ tags }) =>
  tags && h("span.marks", {}, tags.map(({ sort, text, brief }) => h("span", { "data-mark": sort, title: text }, brief)));

const drawNotes = (notes) =>
  notes?.length > 0 &&
  h(
    "span.notes",
    {},
    notes.map((note) =>
      h(
        "span",
        { title: factInWords(note), is: { number: note.type === "number" } },
        note.look?.colour && h("span.swatch", { style: tint(note.look.colour) }),
        note.icon ?? note.look?.icon,
        note.type === "truth" ? note.label : valueInWords(note),
      ),
    ),
  );

const back = (card) => card?.numbered && h("span.position", {}, card.notes ? `#${card.position}` : String(card.position));

function plainFace(card) {
  const index = () => [h("b", {}, card.index), card.corner ? h("span", {}, card.corner) : card.suit && h("small", {}, card.initial)];
  const isNamed = card.name.length > 3;
  // Where the name is only the suit and the rank, the suit is enough.
  const isSaid = card.suit && card.title.toLowerCase().replace(card.suit.toLowerCase(), "").trim() === card.index;
  return [
    h("span.index", {}, index()),
    h(
      "span.centre",
      {},
      h("span.pip", { is: { number: !card.icon } }, card.icon ?? card.index),
      isNamed && !isSaid && h("span.title", {}, card.title),
      card.suit && h("span.suit", {}, card.suit),
    ),
    !isNamed && h("span.index.turned", {}, index()),
    drawMarks(card),
  ];
}

function richFace(card) {
  const at = (place, brief = true) => tokensOf(card).filter((fact) => fact.place === place).map((fact) => drawFact(fact, brief));
  const [cost, corner, middle, foot] = [at("cost"), at("corner"), at("middle"), at("foot", false)];
  const price = cost.length > 0 && h("span.cost", {}, h("small", {}, sayAs("card", "Cost")), cost);
  const { length } = card.text;
  return [
    h("span.name", {}, h("span", {}, card.title)),
    h(
      "span.art",
      {},
      drawPicture(card),
      card.suit
        ? h("span.suit", {}, card.suit)
        : card.corner && (card.corner !== card.icon || card.image) && h("span.corner", {}, card.corner),
      corner.length > 0 && h("span.badges", {}, corner),
      drawMarks(card),
    ),
    h("span.numbers", {}, price, middle.length > 0 && h("span.facts", {}, middle)),
    length > 0 && h("span.text", { is: { long: length > LONG_TEXT, longer: length > LONGER_TEXT } }, card.paragraphs.map(drawParagraph)),
    foot.length > 0 && h("span.foot", {}, foot),
    card.line.toLowerCase() !== card.suit.toLowerCase() && card.line && h("span.line", {}, card.line),
  ];
}

function drawPicture({ image, icon, pips, title }) {
  if (image) return h("img", { src: image, alt: "", draggable: "false" });
  if (!icon && pips.length) return h("span.pips", {}, pips.map((pip) => h("span", {}, pip)));
  return h("span.emblem", { is: { letter: !icon } }, icon ?? [...title][0]);
}

const drawParagraph = ({ text, is_alternative }) =>
  h("span", {}, is_alternative && [h("b.or", {}, sayAs("between a card's effects", "or")), " "], text);

// A text field that only repeats a part of the name says nothing.
export const tokensOf = ({ facts = [], title }) =>
  facts.filter((fact) => !fact.blank && !(["words", "card"].includes(fact.type) && fact.seat === undefined && title.includes(fact.value)));
