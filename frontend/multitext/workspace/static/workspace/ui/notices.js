/** @import { Desk } from "../desk.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Catalog, Lease } from "../types.js" */

import { byId, copyOf, find } from "./dom.js";
import { showPlace, showText, targetOf } from "./texts.js";
import { say } from "./wording.js";

/**
 * @typedef {object} Item
 * @property {Lease} lease
 * @property {string} text
 * @property {string} title
 * @property {string} reason
 * @property {() => void} dismiss
 * @property {() => void} [resume]
 */

/**
 * Typed text that has not become a revision, with the reason, until the member dismisses it.
 * @param {Desk} desk
 * @param {Store} store
 */
export function showNotices(desk, store) {
  let shown = "";
  desk.watch(() => {
    /** @type {Item[]} */
    const items = [
      ...desk.strayDrafts.map((draft) => ({
        ...draft,
        title: say("notice.draft"),
        reason: say(draft.skipped ? "draft.skipped" : "draft.revoked"),
        dismiss: () => store.dismissDraft(draft.lease),
        resume: () => desk.resume(draft).then(() => byId("editor").focus()),
      })),
      ...desk.snapshot.notices.map(({ lease, action, result }) => ({
        lease,
        text: action.text ?? "",
        title: say(`notice.${result.status}`),
        reason: result.reason ?? "",
        dismiss: () => store.dismissNotice(action),
      })),
    ];
    // Redrawn only on a change, so that a sync takes neither focus nor selection.
    if (shown === JSON.stringify(items)) return;
    shown = JSON.stringify(items);
    byId("notices").hidden = !items.length;
    byId("notice-list").replaceChildren(...items.map((item) => draw(desk.snapshot, item)));
  });
}

/**
 * @param {Catalog} catalog
 * @param {Item} item
 */
function draw(catalog, { lease, text, title, reason, dismiss, resume }) {
  const card = copyOf("notice-template");
  const [source] = lease.sources;
  find(card, "h3").textContent = title;
  find(card, ".reason").textContent = reason;
  showPlace(find(card, ".place"), catalog, lease);
  if (source) showText(find(card, ".original"), source.text, catalog.languages[source.language]);
  showText(find(card, ".typed"), text, targetOf(catalog, lease));
  find(card, ".dismiss").onclick = dismiss;
  if (resume) find(card, ".resume").onclick = resume;
  else find(card, ".resume").remove();
  return card;
}
