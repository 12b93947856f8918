// The page's own words. A message is a whole sentence or label, with named gaps.

let wordings = new Map();

// Takes the `language` of the news. See `page_words` in catalogues.py.
export function speak({ code, words }) {
  wordings = new Map(Object.entries(words));
  document.documentElement.lang = code;
}

const filled = (message, gaps) => message.replace(/\{\s*(\w+)\s*\}/g, (gap, name) => (Object.hasOwn(gaps, name) ? (gaps[name] ?? gap) : gap));

export const say = (message, gaps = {}) => filled(wordings.get(message)?.forms[0] ?? message, gaps);

// The form that suits the number, which fills the gap `{n}`.
export function sayN(one, many, n, gaps = {}) {
  const size = Math.abs(n);
  const found = wordings.get(one);
  const form = found?.forms[found.numbers?.[size < 200 ? size : 100 + (size % 100)] ?? 0];
  return filled(form ?? (size === 1 ? one : many), { n, ...gaps });
}

// For a short message that could mean two things, such as `Back`.
export const sayAs = (context, message, gaps = {}) =>
  filled(wordings.get(`${context}\x04${message}`)?.forms[0] ?? message, gaps);

export const inARow = (items) =>
  items.length ? items.reduce((first, next) => say("{first}, {next}", { first, next })) : "";

export function allOf(items) {
  const gaps = { first: inARow(items.slice(0, -1)), last: items.at(-1) };
  if (items.length > 2) return sayAs("three or more", "{first} and {last}", gaps);
  return items.length > 1 ? say("{first} and {last}", gaps) : inARow(items);
}

// Sentences, one after another.
export const inTurn = (sentences) =>
  sentences.filter(Boolean).reduce((first, next) => (first ? sayAs("between sentences", "{first} {next}", { first, next }) : next), "");
