/** The tabs beside the editor. */

import { byId } from "../ui/dom.js";
import { selectTab, steerByArrows } from "../ui/toolbar.js";

const PANELS = /** @type {const} */ (["hints", "context", "search", "comments"]);

export function startPanels() {
  steerByArrows(byId("aid-tabs"));
  for (const name of PANELS) byId(`tab-${name}`).onclick = () => openPanel(name);
}

/** A search or a comment was about the last segment. Context stays open, to read along. */
export function resetPanels() {
  if (byId("panel-context").hidden) openPanel("hints");
  for (const name of PANELS) byId(`panel-${name}`).scrollTo(0, 0);
}

/** @param {typeof PANELS[number]} chosen */
export function openPanel(chosen) {
  for (const name of PANELS) byId(`panel-${name}`).hidden = name !== chosen;
  selectTab(byId("aid-tabs"), byId(`tab-${chosen}`));
}
