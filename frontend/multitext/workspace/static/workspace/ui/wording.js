/** Sentences, numbers and times, in the page's language. */

import { embeddedJson } from "./dom.js";

/** @type {Record<string, string>} */
const WORDING = embeddedJson("wording");
const LOCALE = document.documentElement.lang;
const NUMBERS = new Intl.NumberFormat(LOCALE);
const PERCENT = new Intl.NumberFormat(LOCALE, { style: "percent" });

/** @param {number} number */
export function formatNumber(number) {
  return NUMBERS.format(number);
}

/** @param {number} score Out of 100. */
export function formatPercent(score) {
  return PERCENT.format(score / 100);
}

/** @param {string} instant */
export function formatTime(instant) {
  return new Date(instant).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * A sentence of wording.py, in the page's language.
 * @param {string} key
 * @param {Record<string, string | number>} values For its `{placeholders}`.
 */
export function say(key, values = {}) {
  return (WORDING[key] ?? key).replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? formatNumber(value) : value;
  });
}
