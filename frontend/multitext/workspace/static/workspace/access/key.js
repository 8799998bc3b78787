/** Whose workspace is open in this browser. Signing in and out sets the same cookie: see key.py. */

import { cookie } from "../cookies.js";

const COOKIE = "multitext_key";
const ATTRIBUTES = `path=/; samesite=lax${location.protocol === "https:" ? "; secure" : ""}`;

/** @returns {string} Empty while the browser is locked. */
export function keyHolder() {
  const [account = "", deadline = Infinity] = cookie(COOKIE).split(".");
  return Date.now() < Number(deadline) ? account : "";
}

/** @returns {string} Who chose to stay signed in, and has not signed out since. */
export function whoStays() {
  return cookie("multitext_stays");
}

/**
 * @param {string} account
 * @param {number} [deadline] Without one, the key lasts until the browser closes.
 */
export function giveKey(account, deadline) {
  document.cookie = `${COOKIE}=${deadline ? `${account}.${deadline}` : account}; ${ATTRIBUTES}`;
}

export function dropKey() {
  document.cookie = `${COOKIE}=; max-age=0; ${ATTRIBUTES}`;
}

/**
 * The address at which the service worker has an account's own copy of a page.
 * @param {string} path
 * @param {string} account
 */
export function pageOf(path, account) {
  return `${location.origin}${path}?account=${account}`;
}
