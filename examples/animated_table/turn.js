// Asks for a move: by a card, by a button, or typed.

import { choiceAt, element } from "./board.js";

const MOST_BUTTONS = 20;
const $ = (id) => document.getElementById(id);

export class Turn {
  constructor(say, signal) {
    Object.assign(this, { say, signal });
    $("moves").replaceChildren();
    $("turn").disabled = true;
  }

  /** Gives a move's text. Cards that you click narrow the buttons down, until one move is left. */
  async ask(prompt, offers, view) {
    this.signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers();
    const cardsOf = ({ places, sets }) =>
      [...places, ...sets.flat()].map((place) => place && choiceAt(view, place));
    const picked = new Set();
    const fitting = () =>
      offers.filter((offer) => [...picked].every((choice) => cardsOf(offer).includes(choice)));
    const isLegal = ({ reasons }) => !reasons.length;

    const show = () => {
      const legal = fitting().filter(isLegal);
      // Else a long list of bids could crowd out `pass`.
      legal.sort((one, other) => one.move.args.length - other.move.args.length);
      const playable = new Set(legal.flatMap(cardsOf));
      for (const card of document.querySelectorAll(".card")) {
        card.classList.toggle("playable", playable.has(card.dataset.choice));
        card.classList.toggle("picked", picked.has(card.dataset.choice));
      }
      const buttons = legal.slice(0, MOST_BUTTONS).map(({ move }) =>
        Object.assign(element("button", "", move.text.replaceAll("_", " ")), {
          onclick: () => resolve(move.text),
        }),
      );
      const more = legal.length - buttons.length;
      $("moves").replaceChildren(...buttons, more ? `and ${more} more` : "");
      this.say(prompt);
    };

    $("board").onclick = ({ target }) => {
      const choice = target.closest(".card")?.dataset.choice;
      if (!choice || picked.delete(choice)) return show();
      picked.add(choice);
      const legal = fitting().filter(isLegal);
      if (legal.length === 1) return resolve(legal[0].move.text);
      if (legal.length) return show();
      this.say(fitting()[0]?.reasons[0].text ?? prompt);
      picked.delete(choice);
    };
    $("typed").onsubmit = (event) => {
      event.preventDefault();
      resolve(event.target.move.value);
      event.target.reset();
    };
    this.signal.onabort = reject;
    $("turn").disabled = false;
    show();
    try {
      return await promise;
    } finally {
      $("turn").disabled = true;
      $("board").onclick = null;
      $("moves").replaceChildren();
    }
  }
}
