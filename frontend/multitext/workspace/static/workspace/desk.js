/** @import { Action, Change, Connection, Draft, Kind, Lease, MachineDraft, Snapshot, Tab } from "./types.js" */
/** @import { Store } from "./storage/store.js" */

import { isUnread } from "./briefs.js";
import { painted } from "./paint.js";
import { KINDS, kindOf, queueOf } from "./queue.js";
import { Stopwatch } from "./stopwatch.js";

/** What this tab shows, and what the member can do there. It knows neither page nor network. */
export class Desk {
  /** @type {Connection} */
  connection = "connecting";
  snapshot;
  #store;
  /** @type {Kind | undefined} Undecided until the member chooses, or there is work to show. */
  #kind;
  #browsing = false;
  #isSeen = true;
  #stopwatch = new Stopwatch();
  /** @type {Partial<Record<Kind, Draft>>} Each tab's segment. No sync replaces it. */
  #open = {};
  /** @type {Set<number>} Leases that have left the screen, and are being written to the outbox. */
  #leaving = new Set();
  /** @type {(() => void)[]} */
  #views = [];

  /**
   * @param {Store} store
   * @param {Snapshot} snapshot
   * @param {Tab} [tab]
   */
  constructor(store, snapshot, tab) {
    this.#store = store;
    this.snapshot = snapshot;
    store.subscribe((change) => this.#follow(change));
    if (tab) this.choose(tab);
    else this.#update();
  }

  get kind() {
    return this.#kind ?? "translate";
  }

  /** @returns {Tab} */
  get tab() {
    return this.#browsing ? "recent" : this.kind;
  }

  /** The segment on screen, with the text in its editor. */
  get current() {
    return this.#open[this.kind];
  }

  /** The segment waits until the member has acknowledged its project's guidelines. */
  get isWithheld() {
    return this.current !== undefined && isUnread(this.snapshot, this.current.lease.project);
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

  /** @param {boolean} isSeen Whether the page is in view. */
  setSeen(isSeen) {
    this.#isSeen = isSeen;
    this.#update();
  }

  /** @param {Tab} tab */
  choose(tab) {
    this.#browsing = tab === "recent";
    if (tab !== "recent") this.#kind = tab;
    this.#update();
  }

  /** @param {Draft} draft */
  async resume(draft) {
    this.snapshot = await this.#store.read(); // with all that was typed in the segment it replaces
    this.#open[kindOf(draft.lease)] = draft;
    this.choose(kindOf(draft.lease));
  }

  /**
   * Put a submitted text back in the editor, or the amendment of it that was begun.
   * @param {Lease} lease
   * @param {string} text
   */
  async amend(lease, text) {
    const { drafts } = await this.#store.read();
    const begun = drafts.find((draft) => draft.lease.id === lease.id);
    await this.resume({ text, ...begun, lease: { ...lease, text, amends: true } });
  }

  /** @param {string} text */
  type(text) {
    return this.#revise({ text });
  }

  /** @param {string[]} errorTypes */
  mark(errorTypes) {
    return this.#revise({ errorTypes });
  }

  /** @param {MachineDraft | undefined} startedFrom */
  startFrom(startedFrom) {
    return this.#revise({ startedFrom });
  }

  /** @param {Partial<Draft>} change */
  async #revise(change) {
    if (!this.current) return;
    const draft = { ...this.current, skipped: false, ...change };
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
    const seconds = this.#stopwatch.take(draft.lease.id);
    this.#leaving.add(draft.lease.id);
    this.#close(draft.lease.id);
    this.#update();
    try {
      await Promise.all([this.#store.finish(type, draft, seconds), painted()]);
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
  async #follow({ drafts = [], finished = [] }) {
    for (const draft of drafts) if (this.#isOpen(draft)) this.#open[kindOf(draft.lease)] = draft;
    if (this.#leaving.size) await painted(); // the next segment goes first
    this.snapshot = await this.#store.read();
    for (const id of finished) this.#close(id);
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
      const { text = lease.text, errorTypes, startedFrom } = draft ?? {};
      this.#open[this.kind] = { lease, text, errorTypes, startedFrom };
    }
    const isShown = this.#isSeen && !this.#browsing && !this.isWithheld;
    this.#stopwatch.follow(isShown ? this.current?.lease.id : undefined);
    for (const render of this.#views) render();
  }
}
