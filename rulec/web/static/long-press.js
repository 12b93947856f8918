// A finger that rests, or a right click. Safari on a phone sends no `contextmenu`, so the rest is timed.

const LONG = 500;
const STILL = 8;

// `act` gives whether it has done anything with the element.
export function onLongPress(act) {
  let rest = null;
  let hasActed = false;
  const forget = () => clearTimeout(rest?.timer);
  const listen = (type, listener) => addEventListener(type, listener, true);

  listen("pointerdown", ({ pointerType, target, x, y }) => {
    forget();
    hasActed = false;
    if (pointerType === "touch") rest = { x, y, timer: setTimeout(() => (hasActed = act(target)), LONG) };
  });
  listen("pointermove", ({ x, y }) => Math.hypot(x - rest?.x, y - rest?.y) > STILL && forget());
  listen("pointerup", forget);
  listen("pointercancel", forget);
  listen("keydown", () => (hasActed = false));
  listen("contextmenu", (event) => {
    forget();
    if ((hasActed ||= act(event.target))) event.preventDefault();
  });
  // Lifting the finger must not press what has opened under it.
  listen("touchend", (event) => hasActed && event.cancelable && event.preventDefault());
}
