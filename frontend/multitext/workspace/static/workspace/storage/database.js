/** IndexedDB, as promises. */

const WORK = /** @type {const} */ (["leases", "drafts", "outbox", "notices", "catalog", "recent"]);

/** @typedef {Record<typeof WORK[number], IDBObjectStore>} Stores */

/**
 * Each step takes the schema one version up. Add steps, and never change one.
 * @type {((database: IDBDatabase) => void)[]}
 */
const MIGRATIONS = [
  (database) => {
    database.createObjectStore("leases", { keyPath: "id" });
    database.createObjectStore("drafts", { keyPath: "lease.id" });
    database
      .createObjectStore("outbox", { autoIncrement: true })
      .createIndex("action", "action.id", { unique: true });
    database.createObjectStore("notices", { keyPath: "action.id" });
    database.createObjectStore("catalog");
  },
  (database) => {
    database.createObjectStore("recent", { keyPath: "lease.id" });
    database.createObjectStore("cache");
  },
];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
export function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {string} name */
export async function openDatabase(name, migrations = MIGRATIONS) {
  const request = indexedDB.open(name, migrations.length);
  request.onupgradeneeded = ({ oldVersion }) => {
    for (const migrate of migrations.slice(oldVersion)) migrate(request.result);
  };
  const database = await resultOf(request);
  // Otherwise this tab would block a newer release's migration.
  database.onversionchange = () => {
    database.close();
    location.reload();
  };
  return database;
}

/**
 * Run `work` as one transaction, and resolve once it has committed.
 * @template T
 * @param {IDBDatabase} database
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => T | Promise<T>} work May await this transaction's requests only.
 * @param {IDBTransactionOptions} [options]
 * @returns {Promise<T>}
 */
export function transact(database, mode, work, options) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(WORK, mode, options);
    const stores = Object.fromEntries(WORK.map((name) => [name, transaction.objectStore(name)]));
    const outcome = (async () => work(/** @type {Stores} */ (stores)))();
    transaction.oncomplete = () => resolve(outcome);
    transaction.onabort = () => reject(transaction.error);
    outcome.catch((error) => {
      reject(error);
      if (!transaction.error) transaction.abort();
    });
  });
}
