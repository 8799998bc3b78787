/** What the member has submitted lately, sent or not. A pure function of the device's records. */

/** @import { Entry, Recent, Unsent } from "./types.js" */

/**
 * @param {Recent} recent
 * @param {Unsent[]} outbox
 * @returns {Entry[]} Newest first.
 */
export function historyOf({ submissions, kept }, outbox) {
  /** @type {Map<number, Entry>} */
  const entries = new Map();
  for (const each of submissions) {
    entries.set(each.lease.id, { ...each, state: each.finished ? "finished" : "sent" });
  }
  for (const { action, lease, at = 0 } of outbox) {
    if (action.type !== "submit" && action.type !== "amend") continue;
    const earlier = entries.get(lease.id) ?? { lease, at, amendable: true, later: [] };
    entries.set(lease.id, { ...earlier, text: action.text ?? "", state: "unsent" });
  }
  /** @type {Entry[]} */
  const late = kept.map((each) => ({ ...each, amendable: false, later: [], state: "kept" }));
  return [...entries.values(), ...late].sort((a, b) => b.at - a.at);
}
