// Draws the question, the selected card's moves, and the reasons against those that are barred.

import { drawSpot, drawn } from "./board.js";
import { MOST_WHOLE_MOVES, drawActions, groupBy, isPointedAt, isReady, labelOf } from "./buttons.js";
import { factInWords, tokensOf, withCopy } from "./cards.js";
import * as choice from "./choice.js";
import { h } from "./dom.js";
import { openNewGame } from "./host.js";
import { drawPayment } from "./payment.js";
import { hasPoints, openScores } from "./sheet.js";
import { allOf, inARow, say, sayAs, sayN } from "./speech.js";
import { game, nameOf, ui, verdict } from "./state.js";

const MOST_EXPLAINED = 3;

export function drawDock() {
  const tray = drawTray();
  const cards = ui.choice.cards.map((id) => drawn.get(id)).filter(Boolean);
  const remaining = choice.remaining();
  const isNarrowed = cards.length > 0 || ui.choice.action !== null || ui.choice.seat !== null;
  // A move that needs one more card has a button too, if there are few such.
  const few = remaining.filter((offer) => choice.isLegal(offer) || !isPointedAt(offer));
  const isShort = cards.length > 0 && few.length <= MOST_WHOLE_MOVES;
  const unready = isShort ? few.filter((offer) => !isReady(offer) && !offer.isStep) : [];
  // Places are pointed at, unless there is only one. A space's numbers on a button would mean nothing.
  const placing = unready.filter(placeNeeded);
  const isLeftToPoint = (offer) => placing.includes(offer) && (placing.length > 1 || placeNeeded(offer).sort === "space");
  const pressable = [...remaining.filter(isReady), ...unready.filter((offer) => !isLeftToPoint(offer))];
  const groups = drawActions(pressable);
  const barred = cards.length ? remaining.filter((offer) => !choice.isLegal(offer)) : [];
  // A half-made move is refused only if every way to finish it is.
  const hopeful = new Set(remaining.filter(choice.isLegal).map((offer) => offer.action));
  const isHopeless = (offer) => !offer.isStep && !(isPointedAt(offer) ? hopeful.size : hopeful.has(offer.action));
  // Nothing is refused unasked while the selection is on its way to a set or a place.
  const leadsOn = remaining.some((offer) => choice.isLegal(offer) && isPointedAt(offer));
  const explained = ui.explained ?? barred.filter((offer) => !leadsOn && (isReady(offer) || isHopeless(offer)));
  const { payment, held } = game.question ?? {};
  return [
    tray,
    h(
      ".words",
      { tabindex: -1 },
      cards.length ? drawSelected(cards, remaining) : drawPrompt(),
      drawReasons(explained, remaining.some(choice.isLegal)),
    ),
    h(
      ".moves",
      {},
      payment ? drawPayment(payment) : groups,
      isNarrowed && h("button.back", { onclick: putBack, title: say("Esc") }, sayAs("button", "Back")),
      !isNarrowed && held && h("button.back", { onclick: putBack, title: say("Esc") }, say("Take back")),
      game.result && hasPoints() && h("button.move", { onclick: openScores }, say("Score sheet")),
      game.result && game.host && h("button.move", { onclick: openNewGame }, say("New game")),
    ),
  ];
}

const placeNeeded = (offer) => drawn.get(choice.openPicks(offer).find((pick) => pick.places)?.places[0]);

// First the selection goes back, and then the picks that are held, one at a time.
export function putBack(event) {
  const { cards, action, seat } = ui.choice;
  if (!cards.length && action === null && seat === null && game.question?.held) {
    return event?.detail > 1 || choice.takeBack();
  }
  choice.clearChoice();
  ui.redraw({ toCard: cards[0] });
}

// Cards that can be chosen but do not lie in sight, as in a search of the deck.
function drawTray() {
  const loose = choice.offers().flatMap(choice.partsOf).flatMap((pick) => pick.loose ?? []);
  const cards = groupBy(loose, (card) => card.id).map(([card]) => drawSpot(card));
  return cards.length > 0 && h(".tray", { role: "group", "aria-label": say("To choose from") }, cards);
}

function drawPrompt() {
  const { question, result, sealed } = game;
  if (result) return [h("span.status", {}, say("Game over")), h("p.prompt", {}, verdict())];
  if (!question) {
    const names = game.seats.flatMap((seat, number) => (seat.waiting ? nameOf(number) : []));
    return [
      h("span.status", {}, game.seat === null ? say("Watching") : say("Waiting")),
      h("p.prompt", {}, names.length ? say("Waiting for {players}…", { players: allOf(names) }) : say("Waiting for chance…")),
      sealed && h("p.hint", {}, say("The others do not know this yet: {move}", { move: sealed })),
    ];
  }
  return [
    h("span.status.yours", {}, say("Your move"), h("span", {}, firstStep())),
    question.told && h("p.prompt", {}, h("b", {}, question.told)),
    h("p.prompt", {}, question.text),
    question.chosen.length > 0 && h("p.hint", {}, say("Chosen so far: {items}.", { items: allOf(question.chosen) })),
    drawOnward(),
    !question.is_worded && drawMeanings(),
    drawSecrets(choice.offers()),
  ];
}

// A prompt that only lists the actions does not say what they do.
function drawMeanings() {
  const names = new Set(choice.remaining().filter(choice.isLegal).map((offer) => offer.action));
  const told = [...names].map((name) => game.question.actions[name]).filter(({ about }) => about && about !== game.question.text);
  const draw = ({ label, about }) => h("p.hint", { key: label }, say("{move}: {note}", { move: label, note: about }));
  return names.size > 1 && told.length <= MOST_EXPLAINED && told.map(draw);
}

function firstStep() {
  // Nothing glows while a past moment, such as a full trick, is still on the table.
  const glowing = ui.choice.action === null && !ui.moments.length ? choice.highlights().playable : new Set();
  if (!glowing.size || game.question.payment) return "";
  if (choice.offers().some((offer) => choice.hasSet(offer) && choice.isLegal(offer))) return say("Pick glowing cards");
  return areCards(glowing) ? say("Pick a glowing card") : say("Pick something that glows");
}

function drawOnward() {
  if (!ui.isOnward) return null;
  const { move, secret } = game.question.only;
  const label = game.question.offers.find((offer) => offer.move === move).label;
  const text = secret
    ? say("You have only one move: {move}. It is made for you at your usual pace, so that nobody can tell.", { move: label })
    : say("You have only one move: {move}. It is made for you.", { move: label });
  return h("p.hint.onward", {}, text);
}

const drawSecrets = (offers) =>
  Object.entries(game.question?.actions ?? {})
    .filter(([action, { secret }]) => secret && offers.some((offer) => offer.action === action && choice.isLegal(offer)))
    .map(([action, { label, secret }]) => h("p.hint", { key: action }, say("{move}: {note}", { move: label, note: secret })));

const areCards = (ids) => [...ids].every((id) => !drawn.get(id)?.sort);

function drawSelected(cards, remaining) {
  const card = cards.at(-1);
  const facts = [...(card.marks ?? []), ...tokensOf(card).filter(({ place }) => place !== "foot").map(factInWords)];
  const nameOfCard = (one) => one.words ?? (one.name ? withCopy(one) : say("Card {n}", { n: one.position }));
  const hint = nextStep(remaining);
  return [
    game.question && h("span.status.yours", {}, game.question.text),
    h(
      "p.prompt",
      {},
      h("b", {}, inARow(cards.map(nameOfCard))),
      facts.length > 0 && !card.index && h("small", {}, ` ${facts.join(" · ")}`),
    ),
    card.text && h("p.card-text", {}, card.text),
    hint && h("p.hint", {}, hint),
    drawSecrets(remaining),
  ];
}

function nextStep(remaining) {
  if (!game.question) return say("It is not your move.");
  if (!remaining.length) return say("No move uses this card now.");
  const { several } = game.question;
  const legal = remaining.filter(choice.isLegal);
  if (legal.every(isReady) || (remaining.length === 1 && !several)) return "";
  const missing = several ? several[0] - ui.choice.cards.length : 0;
  if (missing > 0) return sayN("Pick {n} more card.", "Pick {n} more cards.", missing);
  const { next, seats } = choice.highlights();
  const isCard = areCards(next) && !seats.size;
  if (legal.some(isReady)) {
    return isCard ? say("Press a button, or pick another glowing card.") : say("Press a button, or pick something that glows.");
  }
  return isCard ? say("Now pick another glowing card.") : say("Now pick something that glows.");
}

function drawReasons(offers, someAreLegal) {
  const pairs = offers.flatMap((offer) => offer.reasons.map((reason) => ({ offer, ...reason })));
  return groupBy(pairs, (reason) => reason.rule ?? reason.text).map((same) => {
    const [{ offer, rule, text }] = same;
    const isWhole = same.length === 1 && (offer.picks.length > 1 || offer.picks[0]?.effect || isPointedAt(offer));
    const move = isWhole ? labelOf(offer) : game.question.actions[offer.action].label;
    const lead = someAreLegal || (isWhole && isPointedAt(offer)) ? say("Not allowed: {move}.", { move }) : say("Not allowed.");
    // The values that a rule compared may differ from move to move.
    const why = same.every((one) => one.text === text) ? text : rule;
    return h("p.reason", { key: rule ?? text }, h("b", {}, lead), " ", why);
  });
}
