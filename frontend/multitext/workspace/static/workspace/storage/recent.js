/** The member's accepted submissions, and what the server has kept as suggestions. */

/** @import { Kept, Recent, RecentAnswer, Result, Submission, Unsent } from "../types.js" */
/** @import { Stores } from "./database.js" */

import { extendCatalog } from "./catalog.js";
import { resultOf } from "./database.js";

const KEPT_KEY = "kept";
// New entries count on from the server's latest time, as the device's clock may be days wrong.
const LATEST_KEY = "latest";

/**
 * @param {Stores} stores
 * @returns {Promise<Recent>}
 */
export async function readRecent({ recent, catalog }) {
  /** @type {[Submission[], Kept[] | undefined]} */
  const [submissions, kept = []] = await Promise.all([
    resultOf(recent.getAll()),
    resultOf(catalog.get(KEPT_KEY)),
  ]);
  return { submissions, kept };
}

/**
 * The server's list takes the place of the device's own record.
 * @param {Stores} stores
 * @param {RecentAnswer} answer
 */
export function replaceRecent(stores, answer) {
  stores.recent.clear();
  for (const each of answer.submissions) {
    const { text, amendable, later, finished } = each;
    stores.recent.put({ ...entryOf(each), text, amendable, later, finished });
  }
  const kept = answer.kept.map((each) => ({ ...entryOf(each), text: each.text }));
  stores.catalog.put(kept, KEPT_KEY);
  const times = [...answer.submissions, ...answer.kept].map((each) => entryOf(each).at);
  stores.catalog.put(Math.max(0, ...times), LATEST_KEY);
  return extendCatalog(stores, { projects: answer.projects, languages: answer.languages });
}

/**
 * Record the answer to a submission or an amendment.
 * @param {Stores} stores
 * @param {Unsent} unsent
 * @param {Result} result
 */
export async function recordResult({ recent, catalog }, { action, lease }, { status }) {
  if (action.type !== "submit" && action.type !== "amend") return;
  /** @type {Submission | undefined} */
  const known = await resultOf(recent.get(lease.id));
  const at = ((await resultOf(catalog.get(LATEST_KEY))) ?? Date.now()) + 1;
  catalog.put(at, LATEST_KEY);
  const fresh = { lease, at, amendable: true, later: [], finished: false };
  if (status === "accepted") recent.put({ ...fresh, ...known, lease, text: action.text });
  else if (status === "kept" && known) recent.put({ ...known, amendable: false });
}

/** @param {RecentAnswer["kept"][number]} row */
function entryOf(row) {
  const { assignment: id, project, segment, round, sources = [], error_types: errorTypes } = row;
  const lease = { id, project, segment, round, sources, text: "", expires: "", arrival: 0 };
  return { lease: { ...lease, errorTypes }, at: Date.parse(row.submitted_at) };
}
