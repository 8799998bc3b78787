/** Write what a sync brought into the device's stores. */

/** @import { Answer, Catalog, Lease, Result, Unsent } from "../types.js" */
/** @import { Stores } from "./database.js" */

import { resultOf } from "./database.js";

const CATALOG_KEY = "catalog";

/**
 * @param {Stores} stores
 * @returns {Promise<Catalog>}
 */
export async function readCatalog({ catalog }) {
  return (await resultOf(catalog.get(CATALOG_KEY))) ?? { projects: {}, languages: {}, idle: {} };
}

/**
 * @param {Stores} stores
 * @param {Answer} answer
 */
export async function applyAnswer(stores, answer) {
  await Promise.all(answer.results.map((result) => settle(stores, result)));
  for (const id of answer.revoked) stores.leases.delete(id);
  await addLeases(stores, answer);
  const known = await readCatalog(stores);
  const projects = { ...known.projects, ...answer.projects };
  const languages = { ...known.languages, ...answer.languages };
  stores.catalog.put({ projects, languages, idle: answer.idle }, CATALOG_KEY);
}

/**
 * The only way out of the outbox. A text that was not accepted becomes a notice.
 * @param {Stores} stores
 * @param {Result} result
 */
async function settle({ outbox, notices }, result) {
  const entry = result.id && (await resultOf(outbox.index("action").openCursor(result.id)));
  if (!entry) return; // another tab has had the same answer
  /** @type {Unsent} */
  const unsent = entry.value;
  if (result.status !== "accepted" && unsent.action.text) notices.put({ ...unsent, result });
  entry.delete();
}

/**
 * @param {Stores} stores
 * @param {Answer} answer
 */
async function addLeases({ leases, outbox }, { assignments }) {
  /** @type {[Lease[], Unsent[]]} */
  const [held, unsent] = await Promise.all([resultOf(leases.getAll()), resultOf(outbox.getAll())]);
  // What was finished while the request was under way must not come back.
  const known = new Set([...held, ...unsent.map(({ lease }) => lease)].map(({ id }) => id));
  let arrival = Math.max(0, ...held.map((lease) => lease.arrival));
  for (const assignment of assignments) {
    if (!known.has(assignment.id)) leases.put({ ...assignment, arrival: ++arrival });
  }
}
