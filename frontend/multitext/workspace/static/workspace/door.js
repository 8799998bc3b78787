/** The start page. It leads to the key holder's workspace, or asks who is there. */

/** @import { Person } from "./types.js" */

import { giveKey, keyHolder, pageOf, whoStays } from "./access/key.js";
import { everyone } from "./access/people.js";
import { tryPin } from "./access/pin.js";
import { request } from "./sync/api.js";
import { byId, copyOf, find, inputById } from "./ui/dom.js";
import { say } from "./ui/wording.js";

const next = new URLSearchParams(location.search).get("next");
const signIn = /** @type {HTMLAnchorElement} */ (byId("sign-in"));

/** @param {Person} person */
function enter({ account, path }) {
  giveKey(account);
  location.replace(pageOf(path, account));
}

/** @param {Person[]} people */
function askForPin(people) {
  const form = /** @type {HTMLFormElement} */ (byId("unlock"));
  for (const { account, name } of people) {
    const choice = copyOf("person-template");
    Object.assign(find(choice, "input"), { value: account, checked: people.length === 1 });
    find(choice, "bdi").textContent = name;
    byId("people").append(choice);
  }
  form.hidden = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const person = people.find(({ account }) => account === new FormData(form).get("account"));
    if (!person) return;
    byId("pin-refusal").textContent = "";
    byId("open").toggleAttribute("disabled", true);
    const { right, minutesToWait: minutes } = await tryPin(person.account, inputById("pin").value);
    if (right) return enter(person);
    byId("open").toggleAttribute("disabled", false);
    byId("pin-refusal").textContent = minutes ? say("pin.wait", { minutes }) : say("pin.wrong");
    inputById("pin").value = "";
    inputById("pin").focus();
  };
}

async function start() {
  if (next) signIn.search = String(new URLSearchParams({ next }));
  const people = await everyone();
  const holder = people.find(({ account }) => account === keyHolder());
  if (holder) return enter(holder);
  const resident = people.find(({ account, pin }) => !pin && account === whoStays());
  if (resident) return enter(resident);

  const withPin = people.filter(({ pin }) => pin);
  if (withPin.length) askForPin(withPin.sort((a, b) => a.name.localeCompare(b.name)));

  const [latest] = people;
  if (!latest) return location.replace(signIn.href);
  if (latest.pin) return;
  addEventListener("online", () => askServer(latest, withPin.length > 0));
  await askServer(latest, withPin.length > 0);
}

/**
 * Without a PIN or a kept sign-in, only the server can vouch for a member.
 * @param {Person} person
 * @param {boolean} othersCanUnlock
 */
async function askServer(person, othersCanUnlock) {
  const { fault } = await request(person, "me/");
  if (!fault) enter(person);
  else if (fault === "signed_out" && !othersCanUnlock) location.replace(signIn.href);
}

start();
