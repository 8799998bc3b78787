/** @import { Desk } from "../desk.js" */

import { KINDS } from "../queue.js";
import { byId } from "./dom.js";
import { formatNumber } from "./wording.js";

/** The tab that was chosen before a reload. */
export function rememberedKind() {
  return KINDS.find((kind) => location.hash === `#${kind}`);
}

/** @param {Desk} desk */
export function showTabs(desk) {
  for (const kind of KINDS) {
    byId(`tab-${kind}`).removeAttribute("disabled");
    byId(`tab-${kind}`).addEventListener("click", () => {
      history.replaceState(null, "", `#${kind}`);
      desk.choose(kind);
    });
  }

  byId("tabs").addEventListener("keydown", (event) => {
    if (event.altKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    const other = byId(`tab-${KINDS.find((kind) => kind !== desk.kind)}`);
    other.focus();
    other.click();
  });

  desk.watch(() => {
    for (const kind of KINDS) {
      const tab = byId(`tab-${kind}`);
      tab.setAttribute("aria-selected", String(kind === desk.kind));
      tab.tabIndex = kind === desk.kind ? 0 : -1;
      byId(`count-${kind}`).textContent = formatNumber(desk.queue(kind).length);
    }
    byId("panel").setAttribute("aria-labelledby", `tab-${desk.kind}`);
  });
}
