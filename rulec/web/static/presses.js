// Tells a press that is meant from the echo of the one that made the last move.

const DOUBLE_CLICK = 400;
const SAME_MOVE_AGAIN = 300;
const SAME_KEY_AGAIN = 1500;

let press = { number: 0 };
let made = { at: -Infinity };

const note = (key) => (press = { key, number: press.number + 1 });

addEventListener("pointerdown", () => note(null), true);
addEventListener(
  "keydown",
  (event) => {
    if (!event.repeat) note(event.key);
    // In a box too, a key that is held down must not answer one question after another.
    else if (event.key === "Enter") event.preventDefault();
  },
  true,
);

// A move that names nothing, such as "End turn", takes one press, so an echo could make it.
export const isBare = (offer) => offer.picks?.length === 0;

// `what` names the move and its seat. `event` is absent for a move that the page makes itself.
export function noteMove(what, event) {
  made = { ...press, what, at: event?.timeStamp ?? performance.now(), isAutomatic: !event };
}

export function isEcho(offer, what, event) {
  const gap = event.timeStamp - made.at;
  if (event.detail > 1 && gap < DOUBLE_CLICK) return true;
  if (!isBare(offer)) return false;
  // The press was aimed at the step that has just been taken for the player.
  if (made.isAutomatic) return gap < DOUBLE_CLICK;
  if (press.number !== made.number + 1 || press.key !== made.key) return false;
  if (press.key === null) return event.detail > 1 && what !== made.what;
  return gap < (what === made.what ? SAME_MOVE_AGAIN : SAME_KEY_AGAIN);
}
