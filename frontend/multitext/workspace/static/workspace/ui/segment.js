/** @import { Desk } from "../desk.js" */
/** @import { Catalog, Lease } from "../types.js" */

import { holds, kindOf } from "../queue.js";
import { byId, copyOf, find, setText } from "./dom.js";
import { showPlace, showText } from "./texts.js";
import { say } from "./wording.js";

/**
 * The segment's sources and place or, when there is no segment, the reason.
 * @param {Desk} desk
 */
export function showSegment(desk) {
  /** @type {string | undefined} */
  let shown;
  desk.watch(() => {
    const lease = desk.current?.lease;
    byId("segment").hidden = !lease || desk.isWithheld;
    byId("empty").hidden = Boolean(lease);
    byId("released").hidden = !lease || holds(desk.snapshot, lease);
    setText(byId("empty-reason"), lease ? "" : say(`empty.${whyEmpty(desk)}`));
    // Drawn once, so that a sync does not undo the member's selection.
    const due = `${lease?.id} ${desk.snapshot.namedIn}`;
    if (lease && due !== shown) draw(desk.snapshot, lease);
    shown = due;
  });
}

/** @param {Desk} desk */
function whyEmpty({ connection, snapshot, kind }) {
  if (connection === "online") return snapshot.idle[kind] ?? "looking";
  return connection === "connecting" ? "looking" : connection;
}

/**
 * @param {Catalog} catalog
 * @param {Lease} lease
 */
function draw(catalog, lease) {
  showPlace(byId("place"), catalog, lease);
  const round = lease.amends ? "amend" : kindOf(lease);
  byId("round").textContent = say(`round.${round}`, { round: lease.round });
  byId("skip").textContent = say(lease.amends ? "leave.amendment" : "leave.segment");
  const sources = lease.sources.map(({ language, text, origin }) => {
    const source = copyOf("source-template");
    find(source, ".language").textContent = catalog.languages[language]?.name ?? language;
    find(source, ".badge").hidden = !origin;
    if (origin) find(source, ".badge").textContent = say(`origin.${origin}`);
    showText(find(source, ".text"), text, catalog.languages[language]);
    return source;
  });
  byId("sources").replaceChildren(...sources);
}
