/** @import { Desk } from "../desk.js" */
/** @import { Store } from "../storage/store.js" */

import { inviting, isUnread, noLease } from "../briefs.js";
import { byId } from "./dom.js";
import { refusalOf } from "./editor.js";
import { KeptForm } from "./form.js";
import { setLanguage } from "./texts.js";
import { say } from "./wording.js";

/**
 * The form in which a member brings a sentence of their own, with its translation.
 * @param {Desk} desk
 * @param {Store} store
 * @param {number} maxLength
 * @param {() => void} onAdded Called once the pair is in the outbox.
 */
export function showPairs(desk, store, maxLength, onAdded) {
  const choice = /** @type {HTMLSelectElement} */ (byId("pair-choice"));
  const [source, target] = [byId("pair-source"), byId("pair-target")];
  const chosen = () => /** @type {[string, string]} */ (choice.value.split(" "));
  const form = new KeptForm(store, [choice.id, source.id, target.id], () => {
    byId("pair-status").textContent = "";
    label();
  });

  function label() {
    const { projects, languages } = desk.snapshot;
    const [project, code] = chosen();
    const [from, into] = [languages[code], languages[projects[project]?.target ?? ""]];
    setLanguage(source, from);
    setLanguage(target, into);
    byId("pair-source-name").textContent = from?.name ?? "";
    byId("pair-target-name").textContent = into?.name ?? "";
  }

  byId("pair").onsubmit = async (event) => {
    event.preventDefault();
    const [[project, language], [, original = "", text = ""]] = [chosen(), form.values];
    const refusal = refusalOf(original, maxLength) || refusalOf(text, maxLength);
    byId("pair-status").textContent = refusal;
    if (refusal) return;
    const pair = { assignment: 0, project, language, source: original, text };
    const lease = noLease(project, [{ language, text: original }]);
    await form.send(() => store.enqueue({ type: "contribute", ...pair }, lease), [choice.value]);
    byId("pair-status").textContent = say("pair.added");
    source.focus();
    onAdded();
  };

  let shown = "";
  desk.watch(() => {
    const { snapshot } = desk;
    const projects = inviting(snapshot).filter((project) => !isUnread(snapshot, project));
    byId("pairs").hidden = !projects.length || desk.kind !== "translate";
    const options = projects.flatMap((project) =>
      (snapshot.briefs[project]?.pair_languages ?? []).map((code) => ({
        value: `${project} ${code}`,
        name: `${snapshot.projects[project]?.name} · ${snapshot.languages[code]?.name}`,
      })),
    );
    // Redrawn only on a change, so that a sync does not close the list.
    if (shown === JSON.stringify(options)) return;
    shown = JSON.stringify(options);
    const [wanted = "", ...typed] = form.values;
    choice.replaceChildren(...options.map(({ name, value }) => new Option(name, value)));
    // If its project has gone, nothing is chosen: a pair must not slip into another language.
    if (typed.some(Boolean) || options.some(({ value }) => value === wanted)) choice.value = wanted;
    label();
  });
  form.open("pair");
}
