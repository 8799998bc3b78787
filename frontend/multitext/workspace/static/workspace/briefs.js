/** What projects ask of the member and offer them. Pure functions of a snapshot. */

/** @import { Lease, Snapshot } from "./types.js" */

/**
 * Whether a project has guidelines that the member has yet to acknowledge on any device.
 * @param {Snapshot} snapshot
 * @param {string} project
 */
export function isUnread({ briefs, outbox }, project) {
  const version = briefs[project]?.guidelines_version;
  const given = outbox.filter(({ action }) => action.project === project);
  return Boolean(version) && !given.some(({ action }) => action.version === version);
}

/**
 * The projects that take the member's own pairs.
 * @param {Snapshot} snapshot
 */
export function inviting({ briefs }) {
  return Object.keys(briefs).filter((project) => briefs[project]?.pair_languages);
}

/**
 * Stands in for a lease beside an action that has none, so that it can be shown like any other.
 * @param {string} project
 * @param {Lease["sources"]} sources
 * @returns {Lease}
 */
export function noLease(project, sources = []) {
  return { id: 0, project, segment: "", round: 0, sources, text: "", expires: "", arrival: 0 };
}
