/** The tabs beside the editor. */

import { byId } from "../ui/dom.js";
import { setTabStop, steerByArrows } from "./toolbar.js";

const PANELS = /** @type {const} */ (["hints", "context", "search", "comments"]);

export function startPanels() {
  steerByArrows(byId("aid-tabs"));
  for (const name of PANELS) {
    for (const type of ["click", "focus"]) {
      byId(`tab-${name}`).addEventListener(type, () => openPanel(name));
    }
  }
}

/** A search or a comment was about the last segment. Context stays open, to read along. */
export function resetPanels() {
  if (byId("panel-context").hidden) openPanel("hints");
  for (const name of PANELS) byId(`panel-${name}`).scrollTo(0, 0);
}

/** @param {typeof PANELS[number]} chosen */
export function openPanel(chosen) {
  for (const name of PANELS) {
    byId(`tab-${name}`).setAttribute("aria-selected", String(name === chosen));
    byId(`panel-${name}`).hidden = name !== chosen;
  }
  setTabStop(byId("aid-tabs"), byId(`tab-${chosen}`));
}
