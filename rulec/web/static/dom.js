// Builds elements, and brings the page into line with them. Text is only ever set as text.

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit"];

// `h("button.move", {onclick}, "Play")`. Children that are null or false are left out.
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const { is = {}, style = {}, key, ...rest } = attributes ?? {};
  classes.push(...Object.keys(is).filter((name) => is[name]));
  if (classes.length) element.className = classes.join(" ");
  if (key !== undefined) element.dataset.key = key;
  for (const [name, value] of Object.entries(style)) {
    if (present(value)) element.style.setProperty(name, value);
  }
  for (const [name, value] of Object.entries(rest)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const present = (value) => value !== null && value !== undefined && value !== false;

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => present(child) && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

// Elements that stay are kept, and with them the focus, the scrolling and a click in progress.
export function show(parent, ...children) {
  const wanted = nodes(children);
  const unused = new Map();
  for (const old of parent.childNodes) {
    if (!unused.has(identity(old))) unused.set(identity(old), []);
    unused.get(identity(old)).push(old);
  }
  const result = wanted.map((node) => {
    const old = unused.get(identity(node))?.shift();
    return old ? update(old, node) : node;
  });
  for (const old of [...unused.values()].flat()) old.remove();
  let next = parent.firstChild;
  for (const node of result) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;

const MOST_COPIES_KEPT = 2000;
const originals = new Map();

// For a part with no handlers that `signature` decides whole: it is built once, and never compared.
export function copyOf(signature, build) {
  if (originals.size > MOST_COPIES_KEPT) originals.clear();
  if (!originals.has(signature)) originals.set(signature, build());
  return Object.assign(originals.get(signature).cloneNode(true), { signature });
}

function update(old, node) {
  if (node.signature && node.signature === old.signature) return old;
  old.signature = node.signature;
  if (node instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy allows styles to be set only this way.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) if (old[name] !== node[name]) old[name] = node[name];
  if (old.oninput && old.value !== node.value) old.value = node.getAttribute("value");
  show(old, ...node.childNodes);
  return old;
}

export const byId = (id) => document.getElementById(id);
