/** Users' text on the page: never markup, and always in its own language and direction. */

/** @import { Catalog, Draft, Language, Lease } from "../types.js" */

import { element, find } from "./dom.js";
import { say } from "./wording.js";

/**
 * @param {HTMLElement} holder
 * @param {Language | undefined} language
 */
export function setLanguage(holder, language) {
  holder.lang = language?.tag ?? "";
  holder.dir = language?.direction ?? "auto";
}

/**
 * @param {HTMLElement} holder
 * @param {string} text
 * @param {Language | undefined} language
 */
export function showText(holder, text, language) {
  holder.textContent = text;
  setLanguage(holder, language);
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
 * @param {HTMLElement} holder
 * @param {Catalog} catalog
 * @param {Lease} lease
 */
export function showPlace(holder, { projects }, lease) {
  const [before = "", after = ""] = say("segment").split("{key}");
  const segment = element("span", "whole", before, element("bdi", "", lease.segment), after);
  holder.replaceChildren(element("bdi", "", projects[lease.project]?.name ?? lease.project));
  if (lease.segment) holder.append(" · ", segment);
}
