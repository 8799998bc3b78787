/** The memory's matches. One that has replaced the member's text can give it back. */

/** @import { Match, Scene } from "./types.js" */

import { difference } from "../ui/difference.js";
import { element, setText } from "../ui/dom.js";
import { editor } from "../ui/editor.js";
import { formatPercent, say } from "../ui/wording.js";
import { writeAll } from "./caret.js";
import { button, fill, inline, phrase } from "./elements.js";

export class Matches {
  /** @type {{ lease: number, own: string, by: string } | undefined} A phone has no Ctrl+Z. */
  #replaced;
  /** @type {Map<HTMLElement, string>} */
  #buttons = new Map();

  /** @param {Scene} scene */
  show(scene) {
    if (this.#replaced?.lease !== scene.lease.id) this.#replaced = undefined;
    this.#buttons.clear();
    fill("matches", scene.help.matches.map((match) => this.#draw(scene, match)));
    this.update();
  }

  update() {
    for (const [use, text] of this.#buttons) {
      setText(use, say(this.#undoes(text) ? "help.undo" : "help.use"));
    }
  }

  /** The member's own text, for as long as the editor holds just the match that replaced it. */
  get #own() {
    return this.#replaced?.by === editor.value ? this.#replaced.own : editor.value;
  }

  /** @param {string} text */
  #undoes(text) {
    return text === editor.value && text !== this.#own;
  }

  /**
   * @param {number} lease
   * @param {string} text
   */
  #use(lease, text) {
    const own = this.#own;
    writeAll(this.#undoes(text) ? own : text);
    this.#replaced = { lease, own, by: editor.value };
    this.update();
  }

  /**
   * @param {Scene} scene
   * @param {Match} match
   */
  #draw({ lease, languages, target }, match) {
    const source = lease.sources.find(({ language }) => language === match.language)?.text;
    const score = element("span", "badge", formatPercent(match.score));
    const use = button("button small", "", () => this.#use(lease.id, match.target));
    this.#buttons.set(use, match.target);
    return element(
      "li",
      "pair",
      element("div", "byline", score, inline(undefined, match.origin, "origin"), use),
      phrase(languages[match.language], difference(match.source, source ?? match.source), "quiet"),
      phrase(target, match.target),
    );
  }
}
