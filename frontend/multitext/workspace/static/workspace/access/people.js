/** Who has used this device. Releases share this database, so its records may only gain fields. */

/** @import { Config, Person } from "../types.js" */

import { committed, openDatabase, resultOf } from "../storage/database.js";

const opened = openDatabase("multitext/device", [
  (database) => database.createObjectStore("people", { keyPath: "account" }),
]);

/** @returns {Promise<Person[]>} The latest visitor first. */
export async function everyone() {
  const people = (await opened).transaction("people").objectStore("people");
  return (await resultOf(people.getAll())).sort((a, b) => b.seenAt - a.seenAt);
}

/**
 * Change a record in one transaction, so that two tabs cannot undo each other.
 * @param {string} account
 * @param {(person: Partial<Person>) => Partial<Person>} change Returns the fields to replace.
 * @returns {Promise<Person>}
 */
export async function update(account, change) {
  const transaction = (await opened).transaction("people", "readwrite", { durability: "strict" });
  const people = transaction.objectStore("people");
  const known = (await resultOf(people.get(account))) ?? { account };
  const person = { ...known, ...change(known) };
  people.put(person);
  await committed(transaction);
  return person;
}

/** @param {Config} config */
export function enrol({ account, name, user, apiRoot, csrfCookie, database }) {
  return update(account, ({ databases = [] }) => ({
    name,
    user,
    apiRoot,
    csrfCookie,
    path: location.pathname,
    databases: [...new Set([...databases, database])],
    seenAt: Date.now(),
  }));
}
