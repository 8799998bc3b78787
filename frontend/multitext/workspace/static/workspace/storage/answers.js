/** Write what a sync brought into the device's stores. */

/** @import { Answer, Lease, Result, Unsent } from "../types.js" */
/** @import { Stores } from "./database.js" */

import { endsLease } from "../queue.js";
import { extendCatalog } from "./catalog.js";
import { resultOf } from "./database.js";
import { recordResult } from "./recent.js";

/**
 * @param {Stores} stores
 * @param {Answer} answer
 */
export async function applyAnswer(stores, answer) {
  for (const result of answer.results) await settle(stores, result);
  for (const id of answer.revoked) stores.leases.delete(id);
  await addLeases(stores, answer);
  await extendCatalog(stores, answer);
}

/**
 * The only way out of the outbox. A text that was not accepted becomes a notice.
 * @param {Stores} stores
 * @param {Result} result
 */
export async function settle(stores, result) {
  const { outbox, notices } = stores;
  const entry = result.id && (await resultOf(outbox.index("action").openCursor(result.id)));
  if (!entry) return; // another tab has had the same answer
  /** @type {Unsent} */
  const unsent = entry.value;
  const typed = unsent.action.text || unsent.action.term || unsent.action.flag;
  if (typed && result.status !== "accepted") notices.put({ ...unsent, result });
  entry.delete();
  await recordResult(stores, unsent, result);
}

/**
 * @param {Stores} stores
 * @param {Answer} answer
 */
async function addLeases({ leases, outbox }, { assignments }) {
  /** @type {[Lease[], Unsent[]]} */
  const [held, unsent] = await Promise.all([resultOf(leases.getAll()), resultOf(outbox.getAll())]);
  // What was finished while the request was under way must not come back.
  const ended = unsent.filter(({ action }) => endsLease(action)).map(({ lease }) => lease);
  const known = new Set([...held, ...ended].map(({ id }) => id));
  let arrival = Math.max(0, ...held.map((lease) => lease.arrival));
  for (const assignment of assignments) {
    if (!known.has(assignment.id)) leases.put({ ...assignment, arrival: ++arrival });
  }
}
