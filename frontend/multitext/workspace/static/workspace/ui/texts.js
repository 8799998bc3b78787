/** Users' text on the page: never markup, and always in its own language and direction. */

/** @import { Catalog, Language, Lease } from "../types.js" */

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
 * Say which project and segment a lease is of.
 * @param {HTMLElement} element
 * @param {Catalog} catalog
 * @param {Lease} lease
 */
export function showPlace(element, { projects }, lease) {
  const parts = [
    projects[lease.project]?.name ?? lease.project,
    say("segment", { key: lease.segment }),
  ];
  element.replaceChildren(
    ...parts.map((textContent) => Object.assign(document.createElement("bdi"), { textContent })),
  );
}
