/** Unsent work as a file. Its actions keep their ids, so the server stores each of them once. */

/** @import { Change, Config, Parcel, Snapshot } from "../types.js" */
/** @import { Stores } from "./database.js" */

import { endsLease } from "../queue.js";
import { extendCatalog, readCatalog } from "./catalog.js";
import { resultOf } from "./database.js";

const FORMAT = "multitext unsent work 1";
const MAX_BYTES = 10 * 2 ** 20;
const MAX_ENTRIES = 2_000;

/** @typedef {(value: any) => boolean} Shape */

/** @type {Shape} */
const text = (value) => typeof value === "string";
/** @type {Shape} */
const number = (value) => Number.isSafeInteger(value);
/** @type {Shape} */
const id = (value) => number(value) && value >= 0;
/** @type {(...choices: unknown[]) => Shape} */
const oneOf = (...choices) => (value) => choices.includes(value);
/** @type {(shape: Shape) => Shape} */
const optional = (shape) => (value) => value === undefined || shape(value);
/** @type {(shape: Shape) => Shape} */
const list = (shape) => (value) =>
  Array.isArray(value) && value.length <= MAX_ENTRIES && value.every(shape);
/** @type {(shape: Shape) => Shape} */
const table = (shape) => (value) => value instanceof Object && list(shape)(Object.values(value));
/** @type {(fields: Record<string, Shape>) => Shape} */
const record = (fields) => (value) =>
  value instanceof Object && Object.entries(fields).every(([name, shape]) => shape(value[name]));

const LEASE = record({
  id,
  project: text,
  segment: text,
  round: id,
  sources: list(record({ language: text, text })),
  text,
  errorTypes: optional(list(text)),
});
// The server echoes only an id that it finds well formed, and any other would block the outbox.
const ACTION = record({
  id: (value) => text(value) && /^[0-9a-f]{32}$/.test(value),
  type: oneOf("submit", "skip", "amend", "comment", "propose", "contribute", "acknowledge"),
  assignment: id,
  text: optional(text),
  term: optional(record({ source: text, target: text, note: text })),
});
const DRAFT = record({
  lease: LEASE,
  text,
  errorTypes: optional(list(text)),
  startedFrom: optional(record({ id, text })),
});
const PARCEL = record({
  format: oneOf(FORMAT),
  member: text,
  outbox: list(record({ action: ACTION, lease: LEASE })),
  drafts: list(DRAFT),
  projects: table(record({ name: text, target: text, priority: number })),
  languages: table(record({ name: text, tag: text, direction: oneOf("ltr", "rtl") })),
});

/**
 * @param {Config} config
 * @param {Snapshot} snapshot
 */
export function pack(config, { outbox, drafts, projects, languages }) {
  const parcel = { format: FORMAT, member: config.database, outbox, drafts, projects, languages };
  return new Blob([JSON.stringify(parcel)], { type: "application/json" });
}

/**
 * @param {Config} config
 * @param {Blob} file
 * @returns {Promise<Parcel | "unreadable" | "foreign">} Its work, or why it is refused.
 */
export async function unpack(config, file) {
  if (file.size > MAX_BYTES) return "unreadable";
  const parcel = await new Response(file).json().catch(() => undefined);
  if (!PARCEL(parcel)) return "unreadable";
  return parcel.member === config.database ? parcel : "foreign";
}

/**
 * Add a file's work to the device's own. Nothing that was typed on this device is replaced.
 * @param {Stores} stores
 * @param {Parcel} parcel
 * @returns {Promise<Change>}
 */
export async function adopt(stores, parcel) {
  for (const unsent of parcel.outbox) {
    if (await resultOf(stores.outbox.index("action").count(unsent.action.id))) continue;
    stores.outbox.add(unsent);
    if (endsLease(unsent.action)) stores.leases.delete(unsent.lease.id);
  }
  const [outbox, accepted, begun] = await Promise.all([
    resultOf(stores.outbox.getAll()),
    resultOf(stores.recent.getAllKeys()),
    resultOf(stores.drafts.getAllKeys()),
  ]);
  const waiting = outbox.filter(({ action }) => action.type === "submit");
  const submitted = [...accepted, ...waiting.map(({ lease }) => lease.id)];
  const drafts = parcel.drafts.filter(
    ({ lease }) => !begun.includes(lease.id) && (lease.amends || !submitted.includes(lease.id)),
  );
  for (const draft of drafts) stores.drafts.put(draft);

  const known = await readCatalog(stores);
  await extendCatalog(stores, {
    projects: { ...parcel.projects, ...known.projects },
    languages: { ...parcel.languages, ...known.languages },
  });
  const ended = parcel.outbox.filter(({ action }) => endsLease(action));
  return { drafts, finished: ended.map(({ lease }) => lease.id) };
}
