/** Small pieces that every kind of help is built from. Strings always go in as text. */

/** @import { Language } from "../types.js" */

import { byId, element } from "../ui/dom.js";
import { setLanguage } from "../ui/texts.js";

/**
 * Mark an element as users' text, in its own language and direction.
 * @template {HTMLElement} T
 * @param {Language | undefined} language
 * @param {T} holder
 */
function written(language, holder) {
  setLanguage(holder, language);
  holder.translate = false;
  return holder;
}

/**
 * @param {Language | undefined} language
 * @param {Node | string} text
 */
export function phrase(language, text, className = "") {
  return written(language, element("p", `phrase ${className}`.trim(), text));
}

/**
 * @param {Language | undefined} language
 * @param {string} text
 */
export function inline(language, text, className = "") {
  return written(language, element("bdi", className, text));
}

/**
 * @param {string} className
 * @param {Node | string} label
 * @param {() => void} act
 */
export function button(className, label, act) {
  const made = element("button", className, label);
  made.type = "button";
  made.onclick = act;
  return made;
}

/**
 * Fill a list, and hide its section while it is empty.
 * @param {string} id
 * @param {Node[]} items
 */
export function fill(id, items) {
  const list = byId(id);
  list.replaceChildren(...items);
  (list.closest(".part") ?? list).toggleAttribute("hidden", !items.length);
}

/**
 * Each paragraph takes its own direction, since guidelines mix languages.
 * @param {string} text
 */
export function paragraphsOf(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.map((line) => phrase(undefined, line));
}
