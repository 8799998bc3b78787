/** @import { Desk } from "../desk.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Action, Catalog, Draft, Lease } from "../types.js" */

import { byId, copyOf, find } from "./dom.js";
import { setLanguage, showTyped } from "./texts.js";
import { formatNumber, say } from "./wording.js";

/**
 * @typedef {object} Item
 * @property {Lease} lease
 * @property {string} text
 * @property {boolean} [isAside] A comment or a term, which need not be in the target language.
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
  byId("attention").onclick = () => byId("notices").focus();
  let shown = "";
  desk.watch(() => {
    /** @type {Item[]} */
    const items = [
      ...desk.strayDrafts.map((draft) => ({
        ...draft,
        title: say("notice.draft"),
        reason: say(`draft.${whyStray(draft)}`),
        dismiss: () => store.dismissDraft(draft.lease),
        resume: () => desk.resume(draft).then(() => byId("editor").focus()),
      })),
      ...desk.snapshot.notices.map(({ lease, action, result }) => ({
        lease,
        text: typedIn(action),
        isAside: ["comment", "propose"].includes(action.type),
        title: say(`notice.${result.status}`),
        reason: result.reason ?? "",
        dismiss: () => store.dismissNotice(action),
      })),
    ];
    // Redrawn only on a change, so that a sync takes neither focus nor selection.
    if (shown === JSON.stringify(items)) return;
    shown = JSON.stringify(items);
    byId("notices").hidden = byId("attention").hidden = !items.length;
    byId("attention-count").textContent = formatNumber(items.length);
    byId("notice-list").replaceChildren(...items.map((item) => draw(desk.snapshot, item)));
  });
}

/** @param {Action} action */
function typedIn({ text = "", term }) {
  return term ? [term.source, term.target, term.note].join("\n").trim() : text;
}

/** @param {Draft} draft */
function whyStray({ lease, skipped }) {
  if (lease.amends) return "amendment";
  return skipped ? "skipped" : "revoked";
}

/**
 * @param {Catalog} catalog
 * @param {Item} item
 */
function draw(catalog, { lease, text, isAside, title, reason, dismiss, resume }) {
  const card = copyOf("notice-template");
  find(card, "h3").textContent = title;
  find(card, ".reason").textContent = reason;
  showTyped(card, catalog, { lease, text });
  if (isAside) setLanguage(find(card, ".typed"), undefined);
  find(card, ".dismiss").onclick = dismiss;
  if (resume) find(card, ".resume").onclick = resume;
  else find(card, ".resume").remove();
  return card;
}
