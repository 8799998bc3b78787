/** A PIN is stored as a salted hash. It hides work from other members, and encrypts nothing. */

/** @import { Person } from "../types.js" */

import { codeOf, valueOf } from "../characters.js";
import { update } from "./people.js";

const ITERATIONS = 600_000;
const FREE_TRIES = 3;
const MINUTE_MS = 60_000;
const LONGEST_WAIT_MS = 8 * 60 * MINUTE_MS;

/** @param {string} pin */
export function isValidPin(pin) {
  return /^\p{Nd}{4,}$/u.test(pin);
}

/**
 * @param {string} account
 * @param {string} pin
 */
export async function setPin(account, pin) {
  const salt = crypto.getRandomValues(new Uint8Array(16));
  const stored = { salt, iterations: ITERATIONS, hash: await hashOf(pin, salt, ITERATIONS) };
  await update(account, () => ({ pin: stored }));
}

/** @param {string} account */
export async function removePin(account) {
  await update(account, () => ({ pin: undefined }));
}

/** @param {string} account */
export function forgiveTries(account) {
  return update(account, () => ({ tries: 0, retryAt: 0 }));
}

/**
 * @param {string} account
 * @param {string} typed
 * @returns {Promise<{right: boolean, minutesToWait: number}>}
 */
export async function tryPin(account, typed) {
  let allowed = false;
  // Counted before it is checked, so that closing the page does not undo a wrong try.
  const { pin, retryAt = 0 } = await update(account, ({ tries = 0, retryAt = 0 }) => {
    // A longer wait than was set means that the clock has been put back, perhaps by years.
    allowed = Date.now() >= retryAt || retryAt - Date.now() > waitAfter(tries);
    return allowed ? { tries: tries + 1, retryAt: Date.now() + waitAfter(tries + 1) } : {};
  });
  const isChecked = allowed && !!pin && isValidPin(typed);
  const right = isChecked && (await hashOf(typed, pin.salt, pin.iterations)) === pin.hash;
  return { right, minutesToWait: Math.max(0, Math.ceil((retryAt - Date.now()) / MINUTE_MS)) };
}

/** @param {number} tries */
function waitAfter(tries) {
  return tries < FREE_TRIES ? 0 : Math.min(MINUTE_MS * 2 ** (tries - FREE_TRIES), LONGEST_WAIT_MS);
}

/**
 * @param {string} pin
 * @param {NonNullable<Person["pin"]>["salt"]} salt
 * @param {number} iterations
 */
async function hashOf(pin, salt, iterations) {
  // A PIN is the same on a Latin and on an Nko keyboard.
  const digits = Uint8Array.from(pin, (digit) => valueOf(codeOf(digit)));
  const key = await crypto.subtle.importKey("raw", digits, "PBKDF2", false, ["deriveBits"]);
  const recipe = { name: "PBKDF2", hash: "SHA-256", salt, iterations };
  return new Uint8Array(await crypto.subtle.deriveBits(recipe, key, 256)).join();
}
