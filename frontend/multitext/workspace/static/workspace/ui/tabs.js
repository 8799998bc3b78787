/** @import { Desk } from "../desk.js" */
/** @import { Tab } from "../types.js" */

import { KINDS } from "../queue.js";
import { byId, setText } from "./dom.js";
import { selectTab, steerByArrows } from "./toolbar.js";
import { formatNumber } from "./wording.js";

/** @type {readonly Tab[]} */
const TABS = [...KINDS, "recent"];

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

  steerByArrows(byId("tabs"));

  /** @type {Tab | undefined} */
  let shown;
  desk.watch(() => {
    for (const kind of KINDS) setText(byId(`count-${kind}`), formatNumber(desk.queue(kind).length));
    if (shown === desk.tab) return;
    shown = desk.tab;
    if (location.hash) history.replaceState(null, "", `#${shown}`);
    selectTab(byId("tabs"), byId(`tab-${shown}`));
    byId("panel").setAttribute("aria-labelledby", `tab-${desk.kind}`);
    byId("panel").hidden = shown === "recent";
    byId("recent").hidden = shown !== "recent";
  });
}
