/** @import { Action, Change, Connection, Draft, Kind, Snapshot } from "./types.js" */
/** @import { Store } from "./storage/store.js" */

import { KINDS, kindOf, queueOf } from "./queue.js";

/** What this tab shows, and what the member can do there. It knows neither page nor network. */
export class Desk {
  /** @type {Connection} */
  connection = "connecting";
  snapshot;
  #store;
  /** @type {Kind | undefined} Undecided until the member chooses, or there is work to show. */
  #kind;
  /** @type {Partial<Record<Kind, Draft>>} Each tab's segment. No sync replaces it. */
  #open = {};
  /** @type {Set<number>} Leases that have left the screen, and are being written to the outbox. */
  #leaving = new Set();
  /** @type {(() => void)[]} */
  #views = [];

  /**
   * @param {Store} store
   * @param {Snapshot} snapshot
   * @param {Kind} [kind]
   */
  constructor(store, snapshot, kind) {
    this.#store = store;
    this.snapshot = snapshot;
    this.#kind = kind;
    store.subscribe((change) => this.#follow(change));
    this.#update();
  }

  get kind() {
    return this.#kind ?? "translate";
  }

  /** The segment on screen, with the text in its editor. */
  get current() {
    return this.#open[this.kind];
  }

  /** @param {Kind} kind */
  queue(kind) {
    return queueOf(this.snapshot, kind).filter(({ id }) => !this.#leaving.has(id));
  }

  /** Drafts that have lost their lease, and are in neither tab's editor. */
  get strayDrafts() {
    const placed = new Set([...this.snapshot.leases.map(({ id }) => id), ...this.#leaving]);
    return this.snapshot.drafts.filter((each) => !placed.has(each.lease.id) && !this.#isOpen(each));
  }

  /** @param {() => void} render Called now, and after every change. */
  watch(render) {
    this.#views.push(render);
    render();
  }

  /** @param {Connection} connection */
  setConnection(connection) {
    this.connection = connection;
    this.#update();
  }

  /** @param {Kind} kind */
  choose(kind) {
    this.#kind = kind;
    this.#update();
  }

  /** @param {Draft} draft */
  async resume(draft) {
    this.snapshot = await this.#store.read(); // with all that was typed in the segment it replaces
    this.#open[kindOf(draft.lease)] = draft;
    this.choose(kindOf(draft.lease));
  }

  /** @param {string} text */
  async type(text) {
    if (!this.current) return;
    const draft = { lease: this.current.lease, text };
    this.#open[this.kind] = draft;
    await this.#store.saveDraft(draft);
  }

  /**
   * Show the next segment at once. Should the device fail to store this one, it comes back.
   * @param {Action["type"]} type
   */
  async finish(type) {
    const draft = this.current;
    if (!draft) return;
    this.#leaving.add(draft.lease.id);
    this.#close(draft.lease.id);
    this.#update();
    try {
      await this.#store.finish(type, draft);
      this.snapshot = await this.#store.read();
    } catch (error) {
      this.#kind = kindOf(draft.lease);
      this.#open[this.#kind] = draft;
      throw error;
    } finally {
      this.#leaving.delete(draft.lease.id);
      this.#update();
    }
  }

  /**
   * Mirror what the member does in another tab, so that neither overwrites the other's text.
   * @param {Change} change
   */
  async #follow({ draft, finished }) {
    if (draft && this.#isOpen(draft)) this.#open[kindOf(draft.lease)] = draft;
    this.snapshot = await this.#store.read();
    if (finished !== undefined) this.#close(finished);
    this.#update();
  }

  /** @param {Draft} draft */
  #isOpen({ lease }) {
    return this.#open[kindOf(lease)]?.lease.id === lease.id;
  }

  /** @param {number} id */
  #close(id) {
    for (const kind of KINDS) if (this.#open[kind]?.lease.id === id) delete this.#open[kind];
  }

  #update() {
    this.#kind ??= KINDS.find((kind) => this.queue(kind).length);
    const [lease] = this.current ? [] : this.queue(this.kind);
    if (lease) {
      const draft = this.snapshot.drafts.find((each) => each.lease.id === lease.id);
      this.#open[this.kind] = { lease, text: draft?.text ?? lease.text };
    }
    for (const render of this.#views) render();
  }
}
