/** @import { Desk } from "../desk.js" */

import { byId, copyOf, find } from "./dom.js";
import { editor } from "./editor.js";

/**
 * In a correction, the error types with which a member marks their change, once there is one.
 * @param {Desk} desk
 */
export function showErrorTypes(desk) {
  const group = byId("error-types");
  const boxes = () => [...group.querySelectorAll("input")];
  let shown = "";

  function render() {
    const draft = desk.current;
    const offered = (draft && desk.snapshot.briefs[draft.lease.project]?.error_types) ?? [];
    group.hidden = !offered.length || !draft?.lease.round;
    if (!draft || group.hidden) return;
    if (shown !== JSON.stringify(offered)) byId("error-list").replaceChildren(...offered.map(draw));
    shown = JSON.stringify(offered);
    const marked = draft.errorTypes ?? draft.lease.errorTypes ?? [];
    for (const box of boxes()) box.checked = marked.includes(box.value);
    group.toggleAttribute("disabled", !draft.lease.amends && draft.text === draft.lease.text);
  }

  group.onchange = () => desk.mark(boxes().flatMap((box) => (box.checked ? box.value : [])));
  editor.addEventListener("input", render);
  desk.watch(render);
}

/** @param {{ name: string, label: string }} errorType */
function draw({ name, label }) {
  const choice = copyOf("error-template");
  find(choice, "input").setAttribute("value", name);
  find(choice, "bdi").textContent = label;
  return choice;
}
