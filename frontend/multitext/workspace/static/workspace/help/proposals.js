/** Proposing a glossary term. It waits in the outbox with the member's other work. */

/** @import { Desk } from "../desk.js" */
/** @import { Lease, Proposal, Snapshot } from "../types.js" */
/** @import { Scene } from "./types.js" */

import { byId, inputById, setText } from "../ui/dom.js";
import { setLanguage } from "../ui/texts.js";
import { say } from "../ui/wording.js";

export class Proposals {
  #form = /** @type {HTMLFormElement} */ (byId("proposal"));
  #languages = /** @type {HTMLSelectElement} */ (byId("term-language"));
  /** @type {Scene | undefined} */
  #scene;
  /** @type {string | undefined} The latest proposal's action, until the server has answered it. */
  #awaited;

  /**
   * @param {Desk} desk
   * @param {(lease: Lease, term: Proposal) => Promise<void>} post
   */
  constructor(desk, post) {
    desk.watch(() => this.#showOutcome(desk.snapshot));
    this.#languages.onchange = () => this.#setSourceLanguage();
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      if (!this.#scene) return;
      const fields = ["source", "target", "note"].map((name) => inputById(`term-${name}`));
      const [source = "", target = "", note = ""] = fields.map((field) => field.value.trim());
      const { lease, targetCode } = this.#scene;
      const languages = { source_language: this.#languages.value, target_language: targetCode };
      await post(lease, { ...languages, source, target, note });
      for (const field of fields) field.value = "";
    };
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const codes = scene.lease.sources.map(({ language }) => language);
    const chosen = this.#languages.value;
    const options = codes.map((code) => new Option(scene.languages[code]?.name ?? code, code));
    this.#languages.replaceChildren(...options);
    if (codes.includes(chosen)) this.#languages.value = chosen;
    this.#languages.hidden = codes.length < 2;
    this.#setSourceLanguage();
    setLanguage(byId("term-target"), scene.target);
  }

  #setSourceLanguage() {
    setLanguage(byId("term-source"), this.#scene?.languages[this.#languages.value]);
  }

  /** @param {Snapshot} snapshot */
  #showOutcome({ outbox, notices }) {
    const waiting = outbox.filter(({ action }) => action.term).at(-1)?.action.id;
    if (waiting === this.#awaited) return;
    const refusal = notices.find(({ action }) => action.id === this.#awaited)?.result.reason;
    setText(byId("proposal-status"), waiting ? say("recent.unsent") : (refusal ?? say("term.sent")));
    this.#awaited = waiting;
  }
}
