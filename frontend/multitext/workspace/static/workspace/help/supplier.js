/** @import { Desk } from "../desk.js" */
/** @import { Config, Lease } from "../types.js" */
/** @import { Shelf } from "./shelf.js" */

import { KINDS } from "../queue.js";
import { request } from "../sync/api.js";
import { Errand } from "./errand.js";

// Members pay for data, so only what is on screen, or came empty, is asked for again soon.
const FRESH_MINUTES = { shown: 2, empty: 10, other: 30 };
const MOST_ASSIGNMENTS = 50;
// On a slow line, help for the next few segments must not wait for that of all the rest.
const URGENT = 4;
const MOST_SHOWN = 50;

/** Keeps the shelf stocked for the member's leases. */
export class Supplier {
  #desk;
  #shelf;
  #config;
  /** @type {Map<string, number>} When this page last fetched each thing. */
  #fetched = new Map();
  #errands;

  /**
   * @param {Desk} desk
   * @param {Shelf} shelf
   * @param {Config} config
   */
  constructor(desk, shelf, config) {
    this.#desk = desk;
    this.#shelf = shelf;
    this.#config = config;
    // Apart, so that a failure of one holds up no other.
    const requests = [this.#fetchHelp, this.#fetchLanguages];
    this.#errands = [
      ...requests.map((work) => new Errand(() => desk.connection === "online" && work.call(this))),
      new Errand(() => this.#prune()),
    ];
  }

  /** Fetch whatever is missing or stale. Cheap when nothing is. */
  restock() {
    for (const errand of this.#errands) errand.run();
  }

  /** @param {Lease} lease Its help is fetched again, once its actions have been sent. */
  expire({ id }) {
    this.#fetched.delete(String(id));
  }

  /** The one on screen first, then in the order in which they will be shown. */
  get #leases() {
    const desk = this.#desk;
    const queues = [desk.kind, ...KINDS].flatMap((kind) => desk.queue(kind));
    const leases = desk.current ? [desk.current.lease, ...queues] : queues;
    return [...new Map(leases.map((lease) => [lease.id, lease])).values()];
  }

  async #fetchHelp() {
    // The server's answer would lack a comment that is still in the outbox.
    const unsent = new Set(this.#desk.snapshot.outbox.map(({ lease }) => lease.id));
    const ids = this.#leases.map(({ id }) => id);
    const due = ids.filter((id) => !unsent.has(id) && this.#isDue(id, this.#standingOf(id)));
    for (let size = URGENT; due.length; size = MOST_ASSIGNMENTS) {
      await this.#fetchBatch(due.splice(0, size));
    }
  }

  /**
   * Hints come empty while the server is still learning, or is reading its memory.
   * @param {number} id
   */
  #standingOf(id) {
    if (id === this.#desk.current?.lease.id) return "shown";
    const help = this.#shelf.get("segment", id);
    return help?.translations.length || help?.matches.length ? "other" : "empty";
  }

  /** @param {number[]} assignments */
  async #fetchBatch(assignments) {
    const before = new Map(assignments.map((id) => [id, this.#shelf.get("segment", id)]));
    const { help, guidelines } = await this.#ask("help/", { assignments });
    for (const [id, earlier] of before) {
      if (this.#shelf.get("segment", id) === earlier) this.#fetched.set(String(id), Date.now());
      else delete help[id]; // the member has commented meanwhile
    }
    const shelf = this.#shelf;
    await Promise.all([shelf.put("segment", help), shelf.put("guidelines", guidelines)]);
  }

  async #fetchLanguages() {
    const { projects } = this.#desk.snapshot;
    const targets = this.#leases.flatMap(({ project }) => projects[project]?.target ?? []);
    for (const code of new Set(targets)) {
      for (const kind of /** @type {const} */ (["conventions", "completions"])) {
        const path = `${kind}/${encodeURIComponent(code)}/`;
        const isEmpty = kind === "completions" && !this.#shelf.get(kind, code)?.length;
        if (!this.#isDue(path, isEmpty ? "empty" : "other")) continue;
        const answer = await this.#ask(path);
        await this.#shelf.put(kind, { [code]: kind === "completions" ? answer.words : answer });
        this.#fetched.set(path, Date.now());
      }
    }
  }

  async #prune() {
    const shelf = this.#shelf;
    const { current, snapshot } = this.#desk;
    const earlier = shelf.get("shown") ?? [];
    const shown = current ? [...new Set([current.lease.id, ...earlier])] : earlier;
    const typed = [...snapshot.drafts, ...snapshot.outbox].map(({ lease }) => lease);
    const held = [...snapshot.leases, ...typed].map(({ id }) => id);
    const needed = new Set([...shown, ...held].map(String));
    for (const kind of /** @type {const} */ (["segment", "begun", "discarded"])) {
      const spare = shelf.names(kind).filter((id) => !needed.has(id));
      for (const id of spare) this.#fetched.delete(id);
      await shelf.remove(kind, spare);
    }
    await shelf.put("shown", { "": shown.slice(0, MOST_SHOWN) });
  }

  /**
   * @param {string | number} name
   * @param {keyof typeof FRESH_MINUTES} standing
   */
  #isDue(name, standing) {
    const age = Date.now() - (this.#fetched.get(String(name)) ?? 0);
    return Math.abs(age) > FRESH_MINUTES[standing] * 60_000; // the clock may have been put back
  }

  /**
   * @param {string} path
   * @param {unknown} [body]
   */
  async #ask(path, body) {
    const { json } = await request(this.#config, path, body);
    if (!json) throw new Error(`No answer from ${path}`);
    return json;
  }
}
