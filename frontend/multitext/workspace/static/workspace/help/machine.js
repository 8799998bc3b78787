/** A model's draft for the translator and, for a reviewer, what the translator made of it. */

/** @import { Desk } from "../desk.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Scene } from "./types.js" */

import { byId, setText } from "../ui/dom.js";
import { editor } from "../ui/editor.js";
import { showText } from "../ui/texts.js";
import { formatPercent, say } from "../ui/wording.js";
import { keepCaret, writeAll } from "./caret.js";

export class Machine {
  #desk;
  #shelf;
  /** @type {Scene | undefined} */
  #scene;

  /**
   * @param {Desk} desk
   * @param {Shelf} shelf
   */
  constructor(desk, shelf) {
    this.#desk = desk;
    this.#shelf = shelf;
    keepCaret(byId("machine"));
    byId("machine-use").onclick = () => this.#use();
    byId("machine-discard").onclick = () => this.#discard();
    byId("machine-show").onclick = () => this.#setDiscarded(false);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.update();
  }

  update() {
    const scene = this.#scene;
    if (!scene) return;
    const [state, postEdit] = [this.#state, scene.help.post_edit];
    const label = postEdit ? (postEdit.is_untouched ? "untouched" : "edited") : "offered";
    const percent = postEdit?.change ? formatPercent(Math.ceil(postEdit.change)) : "";
    byId("machine").hidden = state === "none" && !postEdit;
    setText(byId("machine-label"), say(`machine.${state === "edited" ? state : label}`));
    setText(byId("machine-change"), percent ? say("machine.change", { percent }) : "");
    // A passed draft stays in view: if it went, the editor would move as the member begins to type.
    byId("machine-use").hidden = state !== "offered" && state !== "passed";
    byId("machine-use").toggleAttribute("disabled", state === "passed");
    byId("machine-discard").hidden = !["offered", "passed", "taken"].includes(state);
    byId("machine-show").hidden = state !== "discarded";
    const text = state === "offered" || state === "passed" ? (this.#draft?.text ?? "") : "";
    if (byId("machine-text").textContent !== text) showText(byId("machine-text"), text, scene.target);
  }

  /** The one that was taken stays, though the project's model has since been switched. */
  get #draft() {
    const [scene, current] = [this.#scene, this.#desk.current];
    if (!scene || scene.lease.id !== current?.lease.id || current.lease.amends) return undefined;
    return (editor.value.trim() && current.startedFrom) || scene.help.draft;
  }

  /** A draft is "passed" while the editor holds the member's own text, which it never replaces. */
  get #state() {
    const [draft, current, text] = [this.#draft, this.#desk.current, editor.value.trim()];
    if (!draft || !current) return "none";
    if (text && current.startedFrom) return text === draft.text ? "taken" : "edited";
    if (this.#shelf.get("discarded", current.lease.id)) return "discarded";
    return text ? "passed" : "offered";
  }

  #use() {
    const draft = this.#draft;
    if (!draft || this.#state !== "offered") return;
    this.#desk.startFrom(draft);
    writeAll(draft.text);
    this.update();
  }

  #discard() {
    const state = this.#state;
    if (state === "none" || state === "edited") return;
    if (state === "taken") writeAll("");
    this.#desk.startFrom(undefined);
    this.#setDiscarded(true);
  }

  /** @param {boolean} isDiscarded */
  #setDiscarded(isDiscarded) {
    if (this.#scene) this.#shelf.put("discarded", { [this.#scene.lease.id]: isDiscarded });
    this.update();
    editor.focus({ preventScroll: true }); // the button that had the focus has gone
  }
}
