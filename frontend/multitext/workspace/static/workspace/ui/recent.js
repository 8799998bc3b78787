/** @import { Desk } from "../desk.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Entry } from "../types.js" */

import { historyOf } from "../history.js";
import { difference } from "./difference.js";
import { byId, copyOf, find } from "./dom.js";
import { setLanguage, showTyped, targetOf } from "./texts.js";
import { say } from "./wording.js";

/**
 * The member's submissions, with what became of each. Read and drawn only while they are shown.
 * @param {Desk} desk
 * @param {Store} store
 */
export function showRecent(desk, store) {
  let shown = "";
  desk.watch(async () => {
    if (desk.tab !== "recent") return;
    const entries = historyOf(await store.readRecent(), desk.snapshot.outbox);
    // Redrawn only on a change, so that a sync takes neither focus nor selection.
    if (shown === JSON.stringify(entries)) return;
    shown = JSON.stringify(entries);
    byId("no-recent").hidden = entries.length > 0;
    byId("recent-list").replaceChildren(...entries.map((entry) => draw(desk, entry)));
  });
}

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function draw(desk, { lease, text, state, amendable, later }) {
  const card = copyOf("submission-template");
  const amend = find(card, ".amend");
  card.dataset.state = state;
  find(card, ".badge").textContent = say(`recent.${state}`);
  showTyped(card, desk.snapshot, { lease, text });

  let before = text;
  for (const version of later) {
    const change = copyOf("later-template");
    const changed = version.text !== before;
    const verdict = version.by_coordinator ? "coordinator" : changed ? "changed" : "same";
    find(change, ".language").textContent = say(`later.${verdict}`, { round: version.round });
    setLanguage(find(change, ".text"), targetOf(desk.snapshot, lease));
    if (changed) find(change, ".text").append(difference(before, version.text));
    amend.before(change);
    before = version.text;
  }

  amend.onclick = () => desk.amend(lease, text).then(() => byId("editor").focus());
  if (!amendable) amend.remove();
  return card;
}
