import { embeddedJson } from "./dom.js";

/** @type {Record<string, string>} */
const WORDING = embeddedJson("wording");
const NUMBERS = new Intl.NumberFormat(document.documentElement.lang);

/** @param {number} number */
export function formatNumber(number) {
  return NUMBERS.format(number);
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
