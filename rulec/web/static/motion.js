// Slides a card from where it lay to where it lies.

const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

const cards = () => [...document.querySelectorAll("#felt .card[data-name]")];

// Call it before the table is drawn again, and what it gives afterwards.
export function prepareSlides() {
  if (isCalm.matches || document.hidden) return () => {};
  const before = new Map(cards().map((card) => [card.dataset.id, placeOf(card)]));
  return () => {
    const now = cards().map((card) => [card, placeOf(card)]);
    const staying = new Set(now.map(([card]) => card.dataset.id));
    const gone = [...before].filter(([id]) => !staying.has(id)).map(([, place]) => place);
    for (const [card, to] of now) {
      const index = gone.findIndex(({ name }) => name === to.name);
      const from = before.get(card.dataset.id) ?? (index < 0 ? null : gone.splice(index, 1)[0]);
      slide(card, from, to);
    }
  };
}

function placeOf(card) {
  const { left, top, width } = card.parentElement.getBoundingClientRect();
  return { name: card.dataset.name, left, top, width };
}

function slide(card, from, to) {
  const timing = { duration: 320, easing: "cubic-bezier(.2, .7, .2, 1)" };
  if (!from) return card.animate({ opacity: [0, 1], scale: [1.12, 1] }, timing);
  const [x, y] = [from.left - to.left, from.top - to.top];
  if (Math.abs(x) + Math.abs(y) > 2) card.animate({ translate: [`${x}px ${y}px`, "0 0"] }, timing);
}

// Draws the eye to the card that some news is about: that seat's, if several have its name.
export function flash(name, seat) {
  const named = cards().filter((card) => card.dataset.name === name);
  const own = named.filter((card) => card.closest(".player")?.dataset.key === String(seat));
  const glow = "0 0 0 5px #f2c14e, 0 0 28px 10px #f2c14e";
  const boxShadow = isCalm.matches ? [glow, glow] : ["none", glow, glow, "none"];
  for (const card of own.length ? own : named) card.animate({ boxShadow }, 2000);
}
