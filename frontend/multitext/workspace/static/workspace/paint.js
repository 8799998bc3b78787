const HIDDEN_PAGE_MS = 100;

/**
 * Resolves once the browser has painted what is on the page now, or would have if it were shown.
 * @returns {Promise<void>}
 */
export function painted() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, HIDDEN_PAGE_MS);
  });
}
