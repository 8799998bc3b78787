/** Warns, on the page for signing out, of work that exists only on this device. */

import { everyone } from "./access/people.js";
import { resultOf } from "./storage/database.js";
import { byId, find } from "./ui/dom.js";

/**
 * Opens the database at the version that it has, which its member's stored page may still need.
 * @param {string} name
 */
async function countUnsent(name) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.transaction?.abort();
  const database = await resultOf(request).catch(() => undefined);
  if (!database) return 0;
  const transaction = database.transaction(["outbox", "drafts"]);
  const count = (/** @type {string} */ store) => resultOf(transaction.objectStore(store).count());
  const [actions, drafts] = await Promise.all([count("outbox"), count("drafts")]);
  database.close();
  return actions + drafts;
}

const warning = byId("unsent-warning");
const person = (await everyone()).find(({ user }) => String(user) === warning.dataset.user);
const counts = await Promise.all(person?.databases.map(countUnsent) ?? []);
const total = counts.reduce((sum, count) => sum + count, 0);
find(warning, "strong").textContent = total.toLocaleString(document.documentElement.lang);
find(warning, "a").setAttribute("href", person?.path ?? "/");
warning.hidden = !total;
