/** @import { Action, Answer, Change, Draft, Lease, Snapshot } from "../types.js" */
/** @import { Parcel, RecentAnswer, Result } from "../types.js" */
/** @import { Stores } from "./database.js" */

import { applyAnswer, settle } from "./answers.js";
import { readCatalog } from "./catalog.js";
import { committed, resultOf, transact } from "./database.js";
import { adopt } from "./parcel.js";
import { readRecent, replaceRecent } from "./recent.js";

/** @type {IDBTransactionOptions} So that a submission outlives a battery that dies a moment later. */
const STRICT = { durability: "strict" };

/** A member's work on this device, shared by their tabs. Each change is one transaction. */
export class Store {
  #database;
  #otherTabs;
  /** @type {((change: Change) => void)[]} */
  #listeners = [];

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    this.#otherTabs = new BroadcastChannel(database.name);
    this.#otherTabs.onmessage = ({ data }) => this.#tell(data);
  }

  /** @param {(change: Change) => void} listener Gets details of what its desk did not do itself. */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @returns {Promise<Snapshot>} */
  read() {
    return transact(this.#database, "readonly", async (stores) => {
      const [catalog, leases, drafts, outbox, notices] = await Promise.all([
        readCatalog(stores),
        resultOf(stores.leases.getAll()),
        resultOf(stores.drafts.getAll()),
        resultOf(stores.outbox.getAll()),
        resultOf(stores.notices.getAll()),
      ]);
      return { ...catalog, leases, drafts, outbox, notices };
    });
  }

  readRecent() {
    return transact(this.#database, "readonly", readRecent);
  }

  /**
   * Runs at every keystroke, so this tab's listeners are spared.
   * @param {Draft} draft
   */
  async saveDraft(draft) {
    await transact(this.#database, "readwrite", ({ drafts }) => {
      if (!differs(draft)) drafts.delete(draft.lease.id);
      else drafts.put(draft);
    });
    this.#otherTabs.postMessage({ drafts: [draft] });
  }

  /**
   * Move a lease into the outbox. What was typed before a skip stays, as a draft.
   * @param {Action["type"]} type
   * @param {Draft} draft
   * @param {number} seconds How long it was on screen.
   */
  finish(type, draft, seconds) {
    const { lease, text } = draft;
    if (lease.amends) return this.#finishAmending(type, draft, seconds);
    const skip = { type, assignment: lease.id };
    return this.#write(
      ({ leases, drafts, outbox }) => {
        outbox.add(type === "skip" ? unsent(skip, lease) : submission(type, draft, seconds));
        leases.delete(lease.id);
        const typed = text.trim() && text !== lease.text && text !== draft.startedFrom?.text;
        if (type === "skip" && typed) drafts.put({ ...draft, skipped: true });
        else drafts.delete(lease.id);
      },
      { finished: [lease.id] },
    );
  }

  /**
   * An amendment queues behind its submission, which the server may have stored without answering.
   * @param {Action["type"]} type A skip gives the amendment up, and leaves its draft.
   * @param {Draft} draft
   * @param {number} seconds
   */
  #finishAmending(type, draft, seconds) {
    const { lease } = draft;
    return this.#write(
      ({ drafts, outbox }) => {
        if (type !== "submit" || !differs(draft)) return;
        outbox.add(submission("amend", draft, seconds));
        drafts.delete(lease.id);
      },
      { finished: [lease.id] },
    );
  }

  /**
   * Put an action in the outbox that leaves the lease and its draft alone.
   * @param {Omit<Action, "id">} action
   * @param {Lease} lease
   */
  enqueue(action, lease) {
    return this.#write(({ outbox }) => outbox.add(unsent(action, lease)));
  }

  /** @param {Answer} answer */
  receive(answer) {
    return this.#write((stores) => applyAnswer(stores, answer));
  }

  /** @param {Result} result */
  settle(result) {
    return this.#write((stores) => settle(stores, result));
  }

  /** @param {RecentAnswer} answer */
  receiveRecent(answer) {
    return this.#write((stores) => replaceRecent(stores, answer));
  }

  /** @param {Parcel} parcel */
  async adopt(parcel) {
    const change = await transact(this.#database, "readwrite", (all) => adopt(all, parcel), STRICT);
    this.#otherTabs.postMessage(change);
    this.#tell(change);
  }

  /** @param {Lease} lease */
  dismissDraft(lease) {
    return this.#write(({ drafts }) => drafts.delete(lease.id));
  }

  /** @param {Action} action */
  dismissNotice(action) {
    return this.#write(({ notices }) => notices.delete(action.id));
  }

  // The cache holds the help and the forms. Its transactions never hold up the work's.

  /**
   * @param {string} key
   * @param {string[]} values
   */
  async saveForm(key, values) {
    await this.remember({ [key]: values });
    this.#otherTabs.postMessage({ form: { key, values } });
  }

  /**
   * @param {string} key
   * @returns {Promise<any>} Undefined if nothing is remembered.
   */
  recall(key) {
    return resultOf(this.#cache("readonly").get(key));
  }

  async keys() {
    return (await resultOf(this.#cache("readonly").getAllKeys())).map(String);
  }

  /** @param {Record<string, unknown>} entries */
  remember(entries) {
    const cache = this.#cache("readwrite");
    for (const [key, value] of Object.entries(entries)) cache.put(value, key);
    return committed(cache.transaction);
  }

  /** @param {string[]} keys */
  forget(keys) {
    const cache = this.#cache("readwrite");
    for (const key of keys) cache.delete(key);
    return committed(cache.transaction);
  }

  /** @param {IDBTransactionMode} mode */
  #cache(mode) {
    return this.#database.transaction("cache", mode).objectStore("cache");
  }

  /**
   * @param {(stores: Stores) => unknown} work
   * @param {Change} change
   */
  async #write(work, change = {}) {
    await transact(this.#database, "readwrite", work, STRICT);
    this.#otherTabs.postMessage(change);
    this.#tell({});
  }

  /** @param {Change} change */
  #tell(change) {
    for (const listener of this.#listeners) listener(change);
  }
}

/**
 * @param {Omit<Action, "id">} action
 * @param {Lease} lease
 */
function unsent(action, lease) {
  return { action: { ...action, id: newId() }, lease };
}

/**
 * @param {Action["type"]} type
 * @param {Draft} draft
 * @param {number} seconds
 */
function submission(type, { lease, text, errorTypes = lease.errorTypes, startedFrom }, seconds) {
  const action = { type, assignment: lease.id, text, error_types: errorTypes, seconds };
  return unsent({ ...action, draft: startedFrom?.id }, { ...lease, errorTypes });
}

/** @param {Draft} draft */
function differs({ lease, text, errorTypes = lease.errorTypes }) {
  return text !== lease.text || String(errorTypes ?? []) !== String(lease.errorTypes ?? []);
}

/** 128 random bits. `crypto.randomUUID` is missing on plain HTTP. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
