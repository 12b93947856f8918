// Takes the focus to anything on the table.

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function step(from, start, across, down) {
  const stops = [...document.querySelectorAll("#felt button:is(.card, .avatar), .glows button.place, #dock button")];
  if (!stops.includes(from)) return start ?? stops.at(-1);
  if (across) return stops[stops.indexOf(from) + across];
  const here = from.getBoundingClientRect();
  const distance = (stop) => {
    const there = stop.getBoundingClientRect();
    const gap = down > 0 ? there.top - here.top : here.bottom - there.bottom;
    return gap > here.height / 2 ? 3 * gap + Math.abs(there.left - here.left) : Infinity;
  };
  const nearest = stops.reduce((best, stop) => (distance(stop) < distance(best) ? stop : best));
  return distance(nearest) < Infinity ? nearest : null;
}
