const FIRST_MS = 2_000;
const LONGEST_MS = 60_000;

/**
 * How long to wait. Partly random, so that a classroom does not come back all at once.
 * @param {number} failures How many attempts in a row have failed before the last one.
 */
export function backoff(failures) {
  return Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + Math.random() / 2);
}
