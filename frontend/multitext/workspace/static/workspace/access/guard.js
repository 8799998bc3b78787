/** Shows a workspace only while its member holds the key. */

/** @import { Config } from "../types.js" */

import { dropKey, giveKey, keyHolder, pageOf } from "./key.js";
import { enrol, everyone } from "./people.js";
import { forgiveTries } from "./pin.js";

const CHECK_MS = 1_000;
const RENEW_MS = 30_000;
// A phone's browser may keep its cookies when it closes, so a member with a PIN is also timed out.
const AWAY_MS = 15 * 60_000;

export class Guard {
  #config;
  #hasPin = false;
  #leaving = false;

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
  }

  /** @returns {Promise<boolean>} False if the page is another member's, and is being left. */
  async admit() {
    const { account } = this.#config;
    const holder = keyHolder();
    const asked = new URLSearchParams(location.search).get("account");
    // The holder's own page was asked for in vain. Asking again would go round in circles.
    if (holder !== account && holder === asked) dropKey();
    if (holder === account || !holder) await enrol(this.#config);
    if (!this.#check()) return false;

    history.replaceState(null, "", location.pathname + location.hash);
    this.hasPin = Boolean((await forgiveTries(account)).pin);
    setInterval(() => this.#check(), CHECK_MS);
    setInterval(() => this.#followPin(), RENEW_MS);
    document.addEventListener("visibilitychange", () => this.#check());
    return true;
  }

  get hasPin() {
    return this.#hasPin;
  }

  set hasPin(hasPin) {
    this.#hasPin = hasPin;
    this.#renew();
  }

  lock() {
    dropKey();
    this.#check();
  }

  /** Another tab may have set a PIN, and a key without its deadline would leave the phone open. */
  async #followPin() {
    const people = await everyone();
    this.hasPin = people.some(({ account, pin }) => pin && account === this.#config.account);
  }

  #renew() {
    if (document.hidden || !this.#check()) return;
    giveKey(this.#config.account, this.#hasPin ? Date.now() + AWAY_MS : undefined);
  }

  #check() {
    const holder = keyHolder();
    if (this.#leaving) return false;
    if (holder === this.#config.account) return true;
    this.#leaving = true;
    document.body.hidden = true;
    const { pathname } = location;
    const next = new URLSearchParams({ next: pageOf(pathname, this.#config.account) });
    location.replace(holder ? pageOf(pathname, holder) : `${this.#config.door}?${next}`);
    return false;
  }
}
