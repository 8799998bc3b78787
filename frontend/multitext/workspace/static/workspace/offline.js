/** Has the service worker store this page and the fonts that its work needs. */

/** @import { Desk } from "./desk.js" */
/** @import { Config, Language } from "./types.js" */

import { pageOf } from "./access/key.js";

/**
 * @param {Config} config
 * @param {() => void} onStored Called when the page can open without a network.
 * @returns A way to try again, and to look for a new release.
 */
export function keepOffline(config, onStored) {
  const workers = navigator.serviceWorker;
  if (!workers) return; // plain HTTP

  async function keepPage() {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: language }) => {
      if (language === document.documentElement.lang) onStored();
      else if (language) location.reload(); // the member has chosen another language
    };
    const page = pageOf(location.pathname, config.account);
    (await workers.ready).active?.postMessage({ page }, [port2]);
  }

  // A line that drops halfway fails the installation, which is then tried again.
  const install = () => workers.register(config.worker).then((found) => found.update());
  const attempt = () => Promise.allSettled([install(), keepPage()]);
  workers.addEventListener("controllerchange", keepPage);

  // The list begins with the fonts that were loaded before the worker could see them.
  new PerformanceObserver(async (list) => {
    const fonts = list.getEntries().filter(({ name }) => name.endsWith(".woff2"));
    for (const { name } of fonts) (await workers.ready).active?.postMessage({ font: name });
  }).observe({ type: "resource", buffered: true });

  attempt();
  return attempt;
}

/**
 * Load the font of each language as its first segment arrives, and not when that is shown.
 * @param {Desk} desk
 */
export function loadFontsAhead(desk) {
  const seen = new Set();
  desk.watch(() => {
    for (const language of Object.values(desk.snapshot.languages)) {
      if (!seen.has(language.tag)) loadFontOf(language);
      seen.add(language.tag);
    }
  });
}

/** @param {Language} language */
function loadFontOf({ tag }) {
  const probe = Object.assign(document.createElement("span"), { lang: tag, hidden: true });
  document.body.append(probe);
  const [family = ""] = getComputedStyle(probe).fontFamily.split(",");
  probe.remove();
  document.fonts.forEach((font) => family.includes(font.family) && font.load().catch(() => {}));
}
