/** Keeps each `data-live` part of a page up to date, by fetching the page again while it is seen. */

const EVERY_MS = 10_000;

/**
 * A part in which someone is tabbing or selecting text is left alone, and open details stay open.
 * @param {Element} part
 * @param {Element} fresh
 */
function update(part, fresh) {
  const selection = getSelection();
  const isSelected = selection && !selection.isCollapsed && selection.containsNode(part, true);
  if (isSelected || part.querySelector(":focus-visible")) return;
  const details = part.querySelectorAll("details");
  fresh.querySelectorAll("details").forEach((each, n) => (each.open = details[n]?.open ?? false));
  if (!part.isEqualNode(fresh)) part.replaceWith(fresh);
}

/** @returns {Promise<boolean>} Whether the server answered with the page. */
async function refresh() {
  try {
    const signal = AbortSignal.timeout(EVERY_MS);
    const response = await fetch(location.href, { redirect: "error", signal });
    if (!response.ok) return false;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(part.id);
      if (fresh) update(part, fresh);
    }
    return true;
  } catch {
    return false;
  }
}

async function tick() {
  if (document.hidden) return;
  const isCurrent = await refresh();
  document.getElementById("out-of-date")?.toggleAttribute("hidden", isCurrent);
}

setInterval(tick, EVERY_MS);
document.addEventListener("visibilitychange", tick);
