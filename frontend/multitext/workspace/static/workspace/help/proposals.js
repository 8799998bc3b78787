/** Proposing a glossary term. It waits in the outbox with the member's other work. */

/** @import { Desk } from "../desk.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Lease, Proposal, Snapshot } from "../types.js" */
/** @import { Scene } from "./types.js" */

import { byId, setText } from "../ui/dom.js";
import { KeptForm } from "../ui/form.js";
import { setLanguage } from "../ui/texts.js";
import { say } from "../ui/wording.js";

export class Proposals {
  #form;
  #languages = /** @type {HTMLSelectElement} */ (byId("term-language"));
  /** @type {Scene | undefined} */
  #scene;
  /** @type {string | undefined} The latest proposal's action, until the server has answered it. */
  #awaited;

  /**
   * @param {Desk} desk
   * @param {Store} store
   * @param {(lease: Lease, term: Proposal) => Promise<void>} post
   */
  constructor(desk, store, post) {
    this.#form = new KeptForm(store, ["term-source", "term-target", "term-note"]);
    desk.watch(() => this.#showOutcome(desk.snapshot));
    this.#languages.onchange = () => this.#setSourceLanguage();
    byId("proposal").onsubmit = async (event) => {
      event.preventDefault();
      if (!this.#scene) return;
      const [source = "", target = "", note = ""] = this.#form.values.map((value) => value.trim());
      const { lease, targetCode } = this.#scene;
      const languages = { source_language: this.#languages.value, target_language: targetCode };
      await this.#form.send(() => post(lease, { ...languages, source, target, note }));
    };
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#form.open(`term/${scene.targetCode}`);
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
