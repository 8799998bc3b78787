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
  /** @type {Entry[]} */
  const fixed = kept.map((each) => ({ ...each, amendable: false, later: [], state: "kept" }));
  // What is unsent is the newest, whatever the device's clock says.
  let at = Math.max(0, ...[...submissions, ...kept].map((each) => each.at));
  for (const { action, lease } of outbox) {
    at++;
    const text = action.text ?? "";
    if (action.type === "contribute") {
      fixed.push({ lease, text, at, amendable: false, later: [], state: "unsent" });
    }
    if (action.type !== "submit" && action.type !== "amend") continue;
    const earlier = entries.get(lease.id) ?? { at, amendable: true, later: [] };
    entries.set(lease.id, { ...earlier, lease, text, state: "unsent" });
  }
  return [...entries.values(), ...fixed].sort((a, b) => b.at - a.at);
}
