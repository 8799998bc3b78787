/** @import { Desk } from "../desk.js" */
/** @import { Store } from "../storage/store.js" */

import { inviting, isUnread, noLease } from "../briefs.js";
import { paragraphsOf } from "../help/elements.js";
import { byId } from "./dom.js";

/**
 * A project's guidelines, in place of its work until the member has acknowledged them.
 * @param {Desk} desk
 * @param {Store} store
 * @param {() => void} onAcknowledged Called once that is in the outbox.
 */
export function showGuidelines(desk, store, onAcknowledged) {
  let shown = "";
  desk.watch(() => {
    const { snapshot, current } = desk;
    const open = desk.kind === "translate" ? inviting(snapshot) : [];
    const projects = [...(current ? [current.lease.project] : []), ...open];
    const project = projects.find((each) => isUnread(snapshot, each)) ?? "";
    const { guidelines = "", guidelines_version: version } = snapshot.briefs[project] ?? {};
    if (shown === `${project} ${version}`) return;
    shown = `${project} ${version}`;
    byId("briefing").hidden = !project;
    byId("briefing-project").textContent = snapshot.projects[project]?.name ?? project;
    byId("briefing-text").replaceChildren(...paragraphsOf(guidelines));
    byId("acknowledge").onclick = async (event) => {
      if (event.detail > 1) return; // a double tap would also pass the next project's, unread
      const named = { assignment: 0, project, version };
      await store.enqueue({ type: "acknowledge", ...named }, noLease(project));
      onAcknowledged();
    };
  });
}
