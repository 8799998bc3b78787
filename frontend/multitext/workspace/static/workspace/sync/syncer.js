/** @import { Config, Connection } from "../types.js" */
/** @import { Store } from "../storage/store.js" */

import { nextRequest, propose, request, send } from "./api.js";
import { backoff } from "./backoff.js";

const QUIET_MS = 2_000;
const JITTER_MS = 1_500;
const RECENT_MS = 10 * 60_000;

/** Decides when to sync: one request at a time, until the outbox is empty. */
export class Syncer {
  #config;
  #store;
  #onConnection;
  #running = false;
  #wanted = false;
  #failures = 0;
  #lastEnd = -Infinity;
  #lastRecent = -Infinity;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {Config} config
   * @param {Store} store
   * @param {(connection: Connection) => void} onConnection
   */
  constructor(config, store, onConnection) {
    this.#config = config;
    this.#store = store;
    this.#onConnection = onConnection;
  }

  /** Sync at once or, if a request is under way, right after it. */
  async now() {
    this.#wanted = true;
    if (this.#running) return;
    this.#running = true;
    /** @type {Connection} */
    let connection = "failing";
    try {
      do {
        clearTimeout(this.#timer);
        this.#timer = undefined;
        this.#wanted = false;
        connection = await exclusively(this.#config.database, () => this.#exchange());
        this.#onConnection(connection);
        if (connection === "online" && !this.#wanted) await this.#refreshRecent();
      } while (this.#wanted);
    } finally {
      this.#running = false;
      this.#lastEnd = performance.now();
      if (connection === "online") this.#failures = 0;
      else this.#after(backoff(this.#failures++));
    }
  }

  /** Sync, and learn what has become of earlier submissions. */
  withRecent() {
    this.#lastRecent = -Infinity;
    return this.now();
  }

  /** Sync once for a burst of hints, and not at the same moment as everyone else who got them. */
  soon() {
    const quiet = Math.max(0, this.#lastEnd + QUIET_MS - performance.now());
    if (this.#timer === undefined) this.#after(quiet + Math.random() * JITTER_MS);
  }

  /** @param {number} delay */
  #after(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.now(), delay);
  }

  /** @returns {Promise<Connection>} */
  async #exchange() {
    const snapshot = await this.#store.read();
    const sent = nextRequest(snapshot, this.#config.maxActions);
    // Names come with leases, so after a change of language one sync asks for them all again.
    const namedIn = document.documentElement.lang;
    const renames = (snapshot.namedIn ?? namedIn) !== namedIn;
    const answer = await send(this.#config, renames ? { ...sent, holding: [] } : sent);
    if (typeof answer === "string") return answer;
    await this.#store.receive({ ...answer, namedIn });
    this.#wanted ||= renames;
    const proposals = snapshot.outbox.filter(({ action }) => action.term);
    this.#wanted ||= snapshot.outbox.length > sent.actions.length + proposals.length;
    for (const { action } of proposals) {
      const result = await propose(this.#config, action);
      if (typeof result === "string") return result;
      await this.#store.settle(result);
    }
    return "online";
  }

  /** Seldom, as members pay for data. Never during a sync, whose results it could overwrite. */
  async #refreshRecent() {
    if (performance.now() - this.#lastRecent < RECENT_MS) return;
    this.#lastRecent = performance.now();
    await exclusively(this.#config.database, async () => {
      const { json: answer } = await request(this.#config, "recent/");
      if ([answer?.submissions, answer?.kept].every(Array.isArray)) {
        await this.#store.receiveRecent(answer);
      }
    });
  }
}

/**
 * Keep two tabs from sending the same actions. Plain HTTP has no locks, and there a repeat only
 * wastes a request: the server answers it from its receipts.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
async function exclusively(name, work) {
  return navigator.locks ? navigator.locks.request(name, work) : work();
}
