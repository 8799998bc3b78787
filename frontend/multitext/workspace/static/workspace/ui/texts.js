/** Users' text on the page: never markup, and always in its own language and direction. */

/** @import { Catalog, Draft, Language, Lease } from "../types.js" */

import { find } from "./dom.js";
import { say } from "./wording.js";

/**
 * @param {HTMLElement} element
 * @param {Language | undefined} language
 */
export function setLanguage(element, language) {
  element.lang = language?.tag ?? "";
  element.dir = language?.direction ?? "auto";
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 * @param {Language | undefined} language
 */
export function showText(element, text, language) {
  element.textContent = text;
  setLanguage(element, language);
}

/**
 * @param {Catalog} catalog
 * @param {Lease} lease
 */
export function targetOf({ projects, languages }, lease) {
  return languages[projects[lease.project]?.target ?? ""];
}

/**
 * Fill a card with a segment's first source and with what the member typed for it.
 * @param {HTMLElement} card
 * @param {Catalog} catalog
 * @param {Draft} draft
 */
export function showTyped(card, catalog, { lease, text }) {
  const [source] = lease.sources;
  showPlace(find(card, ".place"), catalog, lease);
  if (source) showText(find(card, ".original"), source.text, catalog.languages[source.language]);
  showText(find(card, ".typed"), text, targetOf(catalog, lease));
}

/**
 * Say which project and segment a lease is of.
 * @param {HTMLElement} element
 * @param {Catalog} catalog
 * @param {Lease} lease
 */
export function showPlace(element, { projects }, lease) {
  const parts = [
    projects[lease.project]?.name ?? lease.project,
    ...(lease.segment ? [say("segment", { key: lease.segment })] : []),
  ];
  element.replaceChildren(
    ...parts.map((textContent) => Object.assign(document.createElement("bdi"), { textContent })),
  );
}
