/** @import { Desk } from "../desk.js" */
/** @import { Tab } from "../types.js" */

import { KINDS } from "../queue.js";
import { byId, setText } from "./dom.js";
import { formatNumber } from "./wording.js";

/** @type {readonly Tab[]} */
const TABS = [...KINDS, "recent"];
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowLeft: -1 };

/** The tab that was chosen before a reload. */
export function rememberedTab() {
  return TABS.find((tab) => location.hash === `#${tab}`);
}

/** @param {Desk} desk */
export function showTabs(desk) {
  for (const tab of TABS) {
    byId(`tab-${tab}`).removeAttribute("disabled");
    byId(`tab-${tab}`).addEventListener("click", () => {
      history.replaceState(null, "", `#${tab}`);
      desk.choose(tab);
    });
  }

  byId("tabs").addEventListener("keydown", (event) => {
    const step = (STEPS[event.key] ?? 0) * (document.dir === "rtl" ? -1 : 1);
    if (event.altKey || !step) return;
    const other = byId(`tab-${TABS.at((TABS.indexOf(desk.tab) + step) % TABS.length)}`);
    other.focus();
    other.click();
  });

  /** @type {Tab | undefined} */
  let shown;
  desk.watch(() => {
    for (const kind of KINDS) setText(byId(`count-${kind}`), formatNumber(desk.queue(kind).length));
    if (shown === desk.tab) return;
    shown = desk.tab;
    if (location.hash) history.replaceState(null, "", `#${shown}`);
    for (const tab of TABS) {
      byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === shown));
      byId(`tab-${tab}`).tabIndex = tab === shown ? 0 : -1;
    }
    byId("panel").setAttribute("aria-labelledby", `tab-${desk.kind}`);
    byId("panel").hidden = shown === "recent";
    byId("recent").hidden = shown !== "recent";
  });
}
