// Keeps the table's files in the browser, by the game's name: a new version may have a new address.
// The tab that opened the game last is the only one that writes.

export class Storage {
  #prefix;
  #tab = String(Math.random());
  #onTakenOver;
  #unkept = new Map();

  constructor(game, onTakenOver) {
    this.#prefix = `rulec/${encodeURIComponent(game)}/`;
    this.#onTakenOver = onTakenOver;
    addEventListener("storage", () => this.#isOurs());
    addEventListener("pageshow", () => this.#isOurs());
  }

  // False while storage is off or full.
  get isWhole() {
    return !this.#unkept.size;
  }

  // Takes the game over, and gives its files by their paths.
  open() {
    this.#unkept.set("tab", this.#tab);
    this.#write();
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return Object.fromEntries(keys.map((key) => [key.slice(this.#prefix.length), localStorage.getItem(key)]));
    } catch {
      return {};
    }
  }

  // Null removes the file.
  keep(path, text) {
    if (!this.#isOurs()) return;
    this.#unkept.delete(path);
    this.#unkept.set(path, text);
    this.#write();
  }

  // In order, so that a game is never replaced before it has been put aside.
  #write() {
    try {
      for (const [path, text] of this.#unkept) {
        if (text === null) localStorage.removeItem(this.#prefix + path);
        else localStorage.setItem(this.#prefix + path, text);
        this.#unkept.delete(path);
      }
    } catch {}
  }

  #isOurs() {
    if (this.#unkept.has("tab")) return true;
    const isOurs = (localStorage.getItem(`${this.#prefix}tab`) ?? this.#tab) === this.#tab;
    if (!isOurs) this.#onTakenOver();
    return isOurs;
  }
}
