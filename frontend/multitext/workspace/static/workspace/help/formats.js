/** Numbers and times, in the page's language. */

const LOCALE = document.documentElement.lang;

/** @param {number} score Out of 100. */
export function formatPercent(score) {
  return (score / 100).toLocaleString(LOCALE, { style: "percent" });
}

/** @param {string} instant */
export function formatTime(instant) {
  return new Date(instant).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
}
