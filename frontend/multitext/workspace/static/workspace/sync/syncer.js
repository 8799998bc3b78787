/** @import { Config, Connection } from "../types.js" */
/** @import { Store } from "../storage/store.js" */

import { nextRequest, send } from "./api.js";
import { backoff } from "./backoff.js";

const QUIET_MS = 2_000;
const JITTER_MS = 1_500;

/** Decides when to sync: one request at a time, until the outbox is empty. */
export class Syncer {
  #config;
  #store;
  #onConnection;
  #running = false;
  #wanted = false;
  #failures = 0;
  #lastEnd = -Infinity;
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
      } while (this.#wanted);
    } finally {
      this.#running = false;
      this.#lastEnd = performance.now();
      if (connection === "online") this.#failures = 0;
      else this.#after(backoff(this.#failures++));
    }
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
    const request = nextRequest(snapshot, this.#config.maxActions);
    const answer = await send(this.#config, request);
    if (typeof answer === "string") return answer;
    await this.#store.receive(answer);
    this.#wanted ||= snapshot.outbox.length > request.actions.length;
    return "online";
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
