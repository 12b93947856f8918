// Draws a view by the ruleset's description, and slides each card from where it was.

import { cardKeys } from "rulec";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const named = (value) => value?.name ?? value ?? "?";
const spaced = (name) => name.replaceAll("_", " ");

/** A ruleset's words only ever become text nodes, never markup. */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Cards of one pile that are alike are one choice. An unknown one is chosen by its position. */
export function choiceAt(view, place) {
  const card = place.reduce((holder, key) => holder[key], view);
  return JSON.stringify([...place.slice(0, -1), card ?? place.at(-1)]);
}

/** An SVG's scripts never run in an image, and at a `data:` address they are strangers here. */
async function picture(ruleset, path) {
  const type = /\.svg$/i.test(path) ? "image/svg+xml" : "image/png";
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([await ruleset.file(path)], { type }));
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

export class Board {
  static async of(ruleset, root, me) {
    const { piles, fields, cards, looks } = await ruleset.describe();
    for (const look of Object.values(looks)) look.image &&= await picture(ruleset, look.image);
    const texts = new Map(cards.map(({ name, text }) => [name, text]));
    return Object.assign(new Board(), { root, me, piles, fields, texts, looks });
  }

  /** A long run of changes, such as a deal, is shown faster. */
  async animate(steps, signal) {
    const moves = ({ change }) => change.patch.some(({ op }) => op === "move");
    const shown = still.matches ? [] : steps.filter(moves);
    const every = Math.ceil(shown.length / 40);
    for (const { view } of shown.filter((_, at) => at % every === 0)) {
      signal.throwIfAborted();
      this.draw(view);
      await new Promise((resume) =>
        setTimeout(resume, Math.max(50, Math.min(450, 1500 / shown.length))),
      );
    }
    signal.throwIfAborted();
    this.draw(steps.at(-1)?.view ?? this.view);
  }

  draw(view) {
    const boxes = () =>
      [...this.root.querySelectorAll(".card")].map((card) => [card, card.getBoundingClientRect()]);
    const before = new Map(boxes().map(([card, box]) => [card.dataset.key, box]));
    this.view = view;
    const seats = view.players.map((holder, seat) => {
      const name = seat === this.me ? "You" : `Player ${seat + 1}`;
      const zone = this.zone(name, "player", holder, ["players", seat]);
      zone.classList.toggle("waiting", view.waiting.includes(seat));
      return zone;
    });
    const others = element("div", "others", ...seats.filter((_, seat) => seat !== this.me));
    const table = this.zone("Table", "table", view.table, ["table"]);
    this.root.replaceChildren(others, table, seats[this.me]);

    for (const [card, to] of still.matches ? [] : boxes()) {
      const from = before.get(card.dataset.key) ?? to;
      if (from.x === to.x && from.y === to.y) continue;
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      card.animate({ translate }, { duration: 400, easing: "ease-out" });
    }
  }

  zone(title, owner, holder, place) {
    const badges = this.badges(owner, holder).map((text) => element("span", "badge", text));
    const piles = this.pilesOf(owner, holder, place);
    return element("section", owner, element("h2", "", title, ...badges), ...piles);
  }

  /** Each field that is not 0, false or nothing. */
  badges(owner, holder, kind = null) {
    const own = this.fields.filter((field) => field.owner === owner && field.kind === kind);
    return own.flatMap(({ name, type, uses }) => {
      const [value, label] = [holder[name] ?? null, this.looks[name]?.icon ?? spaced(name)];
      if (uses.includes("backstage") || value === null) return [];
      if ((type.item ?? type).is === "player" && typeof value === "number") {
        return `${label}: Player ${value + 1}`;
      }
      if (typeof value === "string") return kind ? spaced(value) : `${label}: ${spaced(value)}`;
      if (typeof value === "boolean") return value ? label : [];
      if (typeof value === "number") return value ? `${label}\u00a0${value}` : [];
      const entries = Array.isArray(value)
        ? value
        : Object.entries(value).flatMap(([key, one]) => (one ? `${spaced(key)} ${one}` : []));
      return entries.length ? `${label}: ${entries.map(named).join(", ")}` : [];
    });
  }

  pilesOf(owner, holder, place, kind = null) {
    const own = this.piles.filter((pile) => pile.owner === owner && pile.kind === kind);
    return own.flatMap((pile) => {
      const { name } = pile;
      const rows = pile.index ? Object.entries(holder[name] ?? {}) : [[null, holder[name] ?? []]];
      const figures = rows.flatMap(([member, cards]) => {
        const keepsItsPlace = member || (owner === "table" && !pile.uses.includes("backstage"));
        if (!cards.length && !keepsItsPlace) return [];
        const path = member ? [...place, name, member] : [...place, name];
        const keys = cardKeys(cards);
        const made = cards.map((card, at) => this.card(card, keys[at], [...path, at]));
        const label = `${spaced(name)} ${member ?? ""} (${cards.length})`;
        const arranged = arrange(pile, cards, made, holder[`${name}.spaces`]);
        return element("figure", "", element("figcaption", "", label), arranged);
      });
      return pile.index ? element("div", "row", ...figures) : figures;
    });
  }

  card(card, key, place) {
    const made = element("div", card && card.facing !== "down" ? "card" : "card back");
    Object.assign(made.dataset, { key, choice: choiceAt(this.view, place) });
    if (!card) return made;
    const members = Object.values(card.fields).filter((value) => typeof value === "string");
    const look = (part, ...names) => names.map((name) => this.looks[name]?.[part]).find(Boolean);
    const [image, icon] = ["image", "icon"].map((part) =>
      look(part, card.name, card.kind, ...members),
    );
    const badges = this.badges("card", card.fields, card.kind);
    made.style.color = look("colour", card.name, ...members, card.kind) ?? "";
    made.title = [card.name, ...badges, this.texts.get(card.name)].join("\n");
    made.append(
      element("b", "", card.name),
      image ? Object.assign(new Image(), { src: image, alt: "" }) : element("i", "", icon ?? ""),
      element("small", "", badges.join(", ")),
      ...this.pilesOf("card", card.fields, [...place, "fields"], card.kind),
    );
    return made;
  }
}

/** Lays the cards' elements out as the pile's description suggests. */
function arrange({ uses, index }, cards, made, spaces) {
  if (spaces) {
    const [left, top] = [0, 1].map((axis) => Math.min(...spaces.map((space) => space[axis])));
    spaces.forEach(([x, y], at) => (made[at].style.gridArea = `${y - top + 1} / ${x - left + 1}`));
    return element("div", "grid", ...made);
  }
  if (index) return element("div", "column", ...made);
  const isHidden = !uses.includes("hand") && !cards.some(Boolean);
  if (isHidden || uses.includes("heap") || uses.includes("backstage")) {
    return element("div", "stack", ...(uses.includes("grows_on_top") ? made.reverse() : made));
  }
  // In a supply, the copies of a card lie on one another.
  const isSupply = cards.length > 30 && cards.every(Boolean);
  const columns = isSupply ? [...new Set(cards.map(({ name }) => name))] : cards;
  if (isSupply)
    cards.forEach(({ name }, at) => (made[at].style.gridArea = `1 / ${columns.indexOf(name) + 1}`));
  const fan = element("div", "fan", ...made);
  fan.style.setProperty("--covered", columns.length - 1);
  return fan;
}
