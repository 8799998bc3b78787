/** Requests to the organization's API. */

/** @import { Action, Answer, Caller, Config, Connection, Reply, Result } from "../types.js" */
/** @import { Snapshot, SyncRequest } from "../types.js" */

import { cookie } from "../cookies.js";

const TIMEOUT_MS = 60_000;
// Small enough to get through a slow line within the timeout.
const MAX_BYTES = 200_000;

/** @type {Record<number, Connection>} */
const STATES = { 401: "signed_out", 403: "signed_out", 404: "no_access" };

/**
 * The oldest unsent actions that fit in one request, and always at least one.
 * @param {Snapshot} snapshot
 * @param {number} maxActions
 * @returns {SyncRequest}
 */
export function nextRequest({ outbox, leases }, maxActions) {
  const due = outbox.filter(({ action }) => !action.term);
  const actions = [];
  let bytes = 0;
  for (const { action } of due.slice(0, maxActions)) {
    bytes += new TextEncoder().encode(JSON.stringify(action)).length;
    if (actions.length && bytes > MAX_BYTES) break;
    actions.push(action);
  }
  const waiting = due.slice(actions.length).map(({ lease }) => lease);
  return { actions, holding: [...leases, ...waiting].map(({ id }) => id) };
}

/**
 * @param {Config} config
 * @param {SyncRequest} sync
 * @returns {Promise<Answer | Connection>} The server's answer, or why there is none.
 */
export async function send(config, sync) {
  const { json, fault } = await request(config, "sync/", sync);
  return fault ?? (answers(json, sync) ? json : "offline");
}

/**
 * The glossary stores a term once, however often it is proposed.
 * @param {Config} config
 * @param {Action} action
 * @returns {Promise<Result | Connection>} The server's answer, or why there is none.
 */
export async function propose(config, { id, term }) {
  const { json, fault, refusal } = await request(config, "glossary/", term);
  if (refusal) return { id, status: "rejected", reason: refusal };
  return fault ?? (json?.source_language ? { id, status: "accepted" } : "offline");
}

/**
 * GET, or POST when there is a body. Never throws.
 * @param {Caller} config
 * @param {string} path Under the organization's API root.
 * @param {unknown} [body]
 * @returns {Promise<Reply>}
 */
export async function request(config, path, body) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(config.apiRoot + path, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        "Content-Type": "application/json",
        // Read each time, because signing in again in another tab changes it.
        "X-CSRFToken": cookie(config.csrfCookie),
        // The server refuses this outbox if someone else has signed in since the page loaded.
        "X-Multitext-User": String(config.user),
      },
      body: JSON.stringify(body),
      redirect: "error",
      signal: timeout.signal,
    });
    if (response.status >= 500) return { fault: "failing" };
    const json = await response.json();
    if (response.ok) return { json };
    const fault = STATES[response.status] ?? "failing";
    if (response.status !== 400) return { fault };
    return { fault, refusal: [...new Set(Object.values(json).flat())].join(" ") };
  } catch {
    return { fault: "offline" }; // no line, a timeout, or a captive portal's page in place of JSON
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Partial<Answer> | null} body
 * @param {SyncRequest} request
 * @returns {body is Answer}
 */
function answers(body, { actions }) {
  const lists = [body?.results, body?.assignments, body?.revoked];
  return lists.every(Array.isArray) && actions.every(({ id }, n) => body?.results?.[n]?.id === id);
}
