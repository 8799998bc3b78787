/** @import { Guard } from "../access/guard.js" */

import { isValidPin, removePin, setPin } from "../access/pin.js";
import { byId, inputById } from "./dom.js";
import { say } from "./wording.js";

/**
 * Setting, changing and removing the PIN, and locking.
 * @param {Guard} guard
 * @param {string} account
 */
export function showPin(guard, account) {
  if (!isSecureContext) return; // plain HTTP can neither hash a PIN nor open a page offline
  const form = /** @type {HTMLFormElement} */ (byId("pin-form"));

  /** @param {string} outcome */
  function show(outcome) {
    form.reset();
    byId("pin-outcome").textContent = outcome;
    byId("pin-advice").hidden = guard.hasPin;
    byId("lock").hidden = byId("remove-pin").hidden = !guard.hasPin;
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    const pin = inputById("new-pin").value;
    if (!isValidPin(pin) || pin !== inputById("pin-again").value) return show(say("pin.invalid"));
    await setPin(account, pin);
    guard.hasPin = true;
    show(say("pin.saved"));
  };
  byId("remove-pin").onclick = async () => {
    await removePin(account);
    guard.hasPin = false;
    show(say("pin.removed"));
  };
  byId("lock").onclick = () => guard.lock();
  form.hidden = false;
  show("");
}
