/** Proposing a glossary term. It waits on the device until the server has taken it. */

/** @import { Shelf } from "./shelf.js" */
/** @import { Scene } from "./types.js" */

import { byId, setText } from "../ui/dom.js";
import { setLanguage } from "../ui/texts.js";
import { say } from "../ui/wording.js";
import { button, element, fill, inline, inputOf } from "./elements.js";

export class Proposals {
  #shelf;
  #form = /** @type {HTMLFormElement} */ (byId("proposal"));
  #languages = /** @type {HTMLSelectElement} */ (byId("term-language"));
  /** @type {Scene | undefined} */
  #scene;
  /** @type {string[]} */
  #waiting = [];
  /** @type {string | undefined} The proposal that the member has just made. */
  #awaited;

  /**
   * @param {Shelf} shelf
   * @param {() => void} onProposed
   */
  constructor(shelf, onProposed) {
    this.#shelf = shelf;
    shelf.subscribe(() => this.#showWaiting());
    this.#languages.onchange = () => this.#setSourceLanguage();
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      await this.#propose();
      onProposed();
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
    this.#showWaiting();
  }

  #setSourceLanguage() {
    setLanguage(byId("term-source"), this.#scene?.languages[this.#languages.value]);
  }

  async #propose() {
    if (!this.#scene) return;
    const fields = ["source", "target", "note"].map((name) => inputOf(`term-${name}`));
    const [source = "", target = "", note = ""] = fields.map((field) => field.value.trim());
    const languages = {
      source_language: this.#languages.value,
      target_language: this.#scene.targetCode,
    };
    const name = JSON.stringify([languages, source, target]);
    this.#awaited = name;
    await this.#shelf.put("proposal", { [name]: { ...languages, source, target, note } });
    for (const field of fields) field.value = "";
  }

  #showWaiting() {
    const names = this.#shelf.names("proposal");
    if (names.join() === this.#waiting.join()) return;
    this.#waiting = names;
    fill("waiting-terms", names.flatMap((name) => this.#draw(name) ?? []));
    const sent = this.#awaited && !names.includes(this.#awaited);
    setText(byId("proposal-status"), sent ? say("term.sent") : "");
  }

  /** @param {string} name */
  #draw(name) {
    const term = this.#shelf.get("proposal", name);
    if (!term) return undefined;
    const languages = this.#scene?.languages ?? {};
    const dismiss = () => {
      this.#awaited = undefined;
      this.#shelf.remove("proposal", [name]);
    };
    return element(
      "li",
      "byline",
      inline(languages[term.source_language], term.source),
      inline(languages[term.target_language], term.target),
      element("span", "origin", say("help.unsent")),
      button("button small", say("term.dismiss"), dismiss),
    );
  }
}
