// The page's own words. A message is a whole sentence or label, with named gaps.

const filled = (message, gaps) => message.replace(/\{(\w+)\}/g, (gap, name) => gaps[name] ?? gap);

export const say = (message, gaps = {}) => filled(message, gaps);

// The form that suits the number, which fills the gap `{n}`.
export const sayN = (one, many, n, gaps = {}) => filled(Math.abs(n) === 1 ? one : many, { n, ...gaps });

// For a short message that could mean two things, such as `Back`.
export const sayAs = (context, message, gaps = {}) => filled(message, gaps);

export const inARow = (items) =>
  items.length ? items.reduce((first, next) => say("{first}, {next}", { first, next })) : "";

export const allOf = (items) =>
  items.length > 1 ? say("{first} and {last}", { first: inARow(items.slice(0, -1)), last: items.at(-1) }) : inARow(items);
