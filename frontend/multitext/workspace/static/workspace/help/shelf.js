/** @import { Store } from "../storage/store.js" */
/** @import { Help, Shelved } from "./types.js" */

const PREFIX = "help/";

/** @type {Help} */
export const NO_HELP = {
  language: "",
  context: { title: "", link: "", before: [], after: [] },
  versions: [],
  comments: [],
  matches: [],
  translations: [],
  terms: [],
};

/** The help on this device, with a copy in memory so that showing it waits for nothing. */
export class Shelf {
  #store;
  /** @type {Map<string, any>} */
  #items = new Map();
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  async load() {
    const keys = (await this.#store.keys()).filter((key) => key.startsWith(PREFIX));
    await Promise.all(keys.map(async (key) => this.#items.set(key, await this.#store.recall(key))));
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /**
   * The same object for as long as its content stays the same.
   * @template {keyof Shelved} Kind
   * @param {Kind} kind
   * @param {string | number} name
   * @returns {Shelved[Kind] | undefined}
   */
  get(kind, name = "") {
    return this.#items.get(keyOf(kind, name));
  }

  /** @param {keyof Shelved} kind */
  names(kind) {
    const start = keyOf(kind, "");
    const keys = [...this.#items.keys()].filter((key) => key.startsWith(start));
    return keys.map((key) => key.slice(start.length));
  }

  /**
   * @template {keyof Shelved} Kind
   * @param {Kind} kind
   * @param {Record<string, Shelved[Kind]>} items By name.
   */
  async put(kind, items) {
    const changed = Object.entries(items)
      .filter(([name, item]) => JSON.stringify(item) !== JSON.stringify(this.get(kind, name)))
      .map(([name, item]) => /** @type {const} */ ([keyOf(kind, name), item]));
    if (!changed.length) return;
    for (const [key, item] of changed) this.#items.set(key, item);
    this.#tell();
    await this.#store.remember(Object.fromEntries(changed));
  }

  /**
   * @param {keyof Shelved} kind
   * @param {string[]} names
   */
  async remove(kind, names) {
    if (!names.length) return;
    const keys = names.map((name) => keyOf(kind, name));
    for (const key of keys) this.#items.delete(key);
    this.#tell();
    await this.#store.forget(keys);
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}

/**
 * @param {keyof Shelved} kind
 * @param {string | number} name
 */
export function keyOf(kind, name) {
  return `${PREFIX}${kind}/${name}`;
}
