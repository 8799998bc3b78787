/** @import { Desk } from "../desk.js" */
/** @import { Config, Lease } from "../types.js" */
/** @import { Shelf } from "./shelf.js" */

import { KINDS } from "../queue.js";
import { request } from "../sync/api.js";
import { Errand } from "./errand.js";

const FRESH_MS = 30 * 60_000;
const MOST_ASSIGNMENTS = 50;
// On a slow line, help for the next few segments must not wait for that of all the rest.
const URGENT = 4;
const MOST_SHOWN = 50;

/** Keeps the shelf stocked for the member's leases, and sends the terms that they proposed. */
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
    // Apart, so that a failure of one, such as a refused term, holds up no other.
    const requests = [this.#fetchHelp, this.#fetchLanguages, this.#sendProposals];
    this.#errands = [
      ...requests.map((work) => new Errand(() => desk.connection === "online" && work.call(this))),
      new Errand(() => this.#prune()),
    ];
  }

  /** Fetch whatever is missing or stale. Cheap when nothing is. */
  restock() {
    for (const errand of this.#errands) errand.run();
  }

  /** Restock without waiting out an earlier failure. */
  hurry() {
    for (const errand of this.#errands) errand.hurry();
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
    const due = this.#leases.map(({ id }) => id).filter((id) => !unsent.has(id) && this.#isDue(id));
    for (let size = URGENT; due.length; size = MOST_ASSIGNMENTS) {
      await this.#fetchBatch(due.splice(0, size));
    }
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
        if (!this.#isDue(path)) continue;
        const answer = await this.#ask(path);
        await this.#shelf.put(kind, { [code]: kind === "completions" ? answer.words : answer });
        this.#fetched.set(path, Date.now());
      }
    }
  }

  async #sendProposals() {
    const sendings = this.#shelf.names("proposal").map(async (name) => {
      await this.#ask("glossary/", this.#shelf.get("proposal", name));
      await this.#shelf.remove("proposal", [name]);
      // A coordinator's term is approved at once, and belongs on the screen.
      if (this.#desk.current) this.expire(this.#desk.current.lease);
    });
    await Promise.allSettled(sendings);
    await Promise.all(sendings); // fails if any did, but only once none is under way
  }

  async #prune() {
    const shelf = this.#shelf;
    const { current, snapshot } = this.#desk;
    const earlier = shelf.get("shown") ?? [];
    const shown = current ? [...new Set([current.lease.id, ...earlier])] : earlier;
    const typed = [...snapshot.drafts, ...snapshot.outbox].map(({ lease }) => lease);
    const held = [...snapshot.leases, ...typed].map(({ id }) => id);
    const needed = new Set([...shown, ...held].map(String));
    const spare = shelf.names("segment").filter((id) => !needed.has(id));
    for (const id of spare) this.#fetched.delete(id);
    await shelf.remove("segment", spare);
    await shelf.put("shown", { "": shown.slice(0, MOST_SHOWN) });
  }

  /** @param {string | number} name */
  #isDue(name) {
    return Date.now() - (this.#fetched.get(String(name)) ?? 0) > FRESH_MS;
  }

  /**
   * @param {string} path
   * @param {unknown} [body]
   */
  async #ask(path, body) {
    const answer = await request(this.#config, path, body);
    if (!answer) throw new Error(`No answer from ${path}`);
    return answer;
  }
}
