// Applies the patches of `game.changes`, and keeps track of which card is which. A JSON Patch
// library cannot: unknown cards are all `null`, so only their places tell them apart.

import type { Change } from "./types.js";

type Operation = Change["patch"][number];
type Container = unknown[] | Record<string, unknown>;
/** A value, and its key if it comes out of a list. */
type Keyed = { value: unknown; key?: number };

const keysOf = new WeakMap<readonly unknown[], number[]>();
let lastKey = 0;

/**
 * A number for each card of a pile in a follower's view, known or not. A card keeps its number as
 * it moves and is revealed. The numbers come from the seat's changes alone, and tell it nothing more.
 */
export function cardKeys(pile: readonly unknown[]): readonly number[] {
  if (!keysOf.has(pile))
    keysOf.set(
      pile,
      pile.map(() => ++lastKey),
    );
  return keysOf.get(pile)!;
}

/** A new document. It shares with the old one all that did not change. */
export function patched<Document extends object>(document: Document, patch: Operation[]): Document {
  const root = { document };
  const copies = new Set<unknown>();

  /** The container that the pointer ends in, which may be changed, and the pointer's last part. */
  function reach(pointer: string): [Container, string] {
    const parts = pointer
      .split("/")
      .map((part) => part.replaceAll("~1", "/").replaceAll("~0", "~"));
    let [container, name] = [root as Container, "document"];
    for (const part of parts.slice(1)) {
      const inner = Reflect.get(container, name);
      const copy = copies.has(inner) ? inner : copied(inner);
      copies.add(copy);
      set(container, name, copy);
      [container, name] = [copy, part];
    }
    return [container, name];
  }

  for (const operation of patch) {
    if (operation.op === "remove") take(...reach(operation.path));
    else if (operation.op === "replace") set(...reach(operation.path), operation.value);
    else {
      const added = operation.op === "move" ? take(...reach(operation.from)) : operation;
      put(...reach(operation.path), added);
    }
  }
  return root.document;
}

function copied(container: Container): Container {
  if (!Array.isArray(container)) return { ...container };
  const copy = [...container];
  keysOf.set(copy, [...cardKeys(container)]);
  return copy;
}

/** Plain assignment would mistake a field named `__proto__`. */
function set(container: Container, name: string, value: unknown): void {
  const plain = { value, writable: true, enumerable: true, configurable: true };
  Object.defineProperty(container, name, plain);
}

function take(container: Container, name: string): Keyed {
  const value = Reflect.get(container, name);
  if (!Array.isArray(container)) {
    delete container[name];
    return { value };
  }
  container.splice(Number(name), 1);
  return { value, key: keysOf.get(container)!.splice(Number(name), 1)[0] };
}

function put(container: Container, name: string, { value, key }: Keyed): void {
  if (!Array.isArray(container)) return set(container, name, value);
  container.splice(Number(name), 0, value);
  keysOf.get(container)!.splice(Number(name), 0, key ?? ++lastKey);
}
