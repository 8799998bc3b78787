/** @import { Desk } from "../desk.js" */
/** @import { Action } from "../types.js" */

import { isBlank } from "../characters.js";
import { byId } from "./dom.js";
import { setLanguage, targetOf } from "./texts.js";
import { say } from "./wording.js";

const HAS_MOUSE = matchMedia("(pointer: fine)");
// What is left of a phone's screen while its keyboard is open.
const CRAMPED = matchMedia("(max-height: 32rem)");

export const editor = /** @type {HTMLTextAreaElement} */ (byId("editor"));

/**
 * The text being typed, with Submit and Skip.
 * @param {Desk} desk
 * @param {number} maxLength
 * @param {() => void} onFinished Called once an action is in the outbox.
 */
export function showEditor(desk, maxLength, onFinished) {
  /** @param {Action["type"]} type */
  async function finish(type) {
    const refusal = type === "submit" ? refusalOf(editor.value, maxLength) : "";
    showRefusal(refusal);
    if (refusal) return editor.focus();
    if (!byId("segment").dispatchEvent(new Event("leave", { cancelable: true }))) return;
    const stored = desk.finish(type);
    focusWork(desk);
    if (!keepSourceInView()) scrollTo(0, 0);
    await stored;
    onFinished();
  }

  editor.addEventListener("input", () => {
    showRefusal("");
    desk.type(editor.value);
  });
  CRAMPED.addEventListener("change", keepSourceInView);
  // A held key or a double tap would also approve the next review, unread.
  byId("segment").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const submits = event.ctrlKey || event.metaKey;
    if (submits || event.repeat) event.preventDefault();
    if (submits && !event.repeat) finish("submit");
  });
  for (const type of /** @type {const} */ (["submit", "skip"])) {
    byId(type).addEventListener("click", (event) => event.detail > 1 || finish(type));
  }

  /** @type {number | undefined} */
  let shown;
  desk.watch(() => {
    const draft = desk.current;
    if (draft && editor.value !== draft.text) editor.value = draft.text;
    const id = desk.isWithheld ? undefined : draft?.lease.id;
    if (draft && id !== undefined && id !== shown) {
      const target = targetOf(desk.snapshot, draft.lease);
      byId("target-name").textContent = target?.name ?? "";
      setLanguage(editor, target);
      showRefusal("");
      if (document.activeElement?.matches("body, #empty, #acknowledge") && HAS_MOUSE.matches) editor.focus();
    }
    shown = id;
  });
}

/**
 * On a phone, focus brings up a keyboard, which would hide the text that a reviewer came to read.
 * @param {Desk} desk
 */
function focusWork(desk) {
  if (!desk.current) byId("empty").focus();
  else if (HAS_MOUSE.matches || desk.kind === "translate") editor.focus({ preventScroll: true });
}

/** Under an open keyboard, give the room of the page's header to the source and the editor. */
function keepSourceInView() {
  const typing = CRAMPED.matches && document.activeElement === editor;
  if (typing) byId("sources").scrollIntoView();
  return typing;
}

/**
 * @param {string} text
 * @param {number} maxLength
 */
export function refusalOf(text, maxLength) {
  if (isBlank(text)) return say("refusal.empty");
  const length = [...text.normalize().trim()].length;
  return length > maxLength ? say("refusal.too_long", { limit: maxLength }) : "";
}

/** @param {string} refusal */
function showRefusal(refusal) {
  byId("refusal").textContent = refusal;
  editor.setAttribute("aria-invalid", String(Boolean(refusal)));
}
