/** What there is to do, and in what order. Pure functions of a snapshot. */

/** @import { Action, Kind, Lease, Snapshot } from "./types.js" */

/** @type {readonly Kind[]} */
export const KINDS = ["translate", "review"];

// Only a change to the member ends these, and that has a hint of its own.
const LASTING_REASONS = ["away", "no_language", "not_qualified"];

/**
 * @param {Lease} lease
 * @returns {Kind}
 */
export function kindOf(lease) {
  return lease.round ? "review" : "translate";
}

/**
 * What was begun comes first, then the most urgent project, then the server's order.
 * @param {Snapshot} snapshot
 * @param {Kind} kind
 */
export function queueOf({ leases, drafts, projects }, kind) {
  const begun = new Set(drafts.filter((draft) => !draft.skipped).map(({ lease }) => lease.id));
  const priority = (/** @type {Lease} */ lease) => projects[lease.project]?.priority ?? 0;
  return leases
    .filter((lease) => kindOf(lease) === kind)
    .sort(
      (a, b) =>
        Number(begun.has(b.id)) - Number(begun.has(a.id)) ||
        priority(b) - priority(a) ||
        a.arrival - b.arrival,
    );
}

/**
 * @param {Snapshot} snapshot
 * @param {Lease} lease
 */
export function holds({ leases }, lease) {
  return lease.amends || leases.some(({ id }) => id === lease.id);
}

/** @param {Action} action */
export function endsLease({ type }) {
  return type === "submit" || type === "skip";
}

/**
 * Whether a tab is empty for a reason that new work could change.
 * @param {Snapshot} snapshot
 */
export function wantsWork(snapshot) {
  return KINDS.some(
    (kind) =>
      !queueOf(snapshot, kind).length && !LASTING_REASONS.includes(snapshot.idle[kind] ?? ""),
  );
}
