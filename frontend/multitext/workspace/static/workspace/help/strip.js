/**
 * The row under the editor: completions, the segment's words that are still unused, or the
 * palette. It keeps its height whatever it holds, so that Submit stays where it is.
 */

/** @import { Scene } from "./types.js" */

import { byId } from "../ui/dom.js";
import { editor } from "../ui/editor.js";
import { setTabStop, steerByArrows } from "../ui/toolbar.js";
import { keepCaret, typedWord, write, writeWord } from "./caret.js";
import { button, inline } from "./elements.js";
import { completionsOf, fold, foldAll } from "./words.js";

const MOST_WORDS = 8;
const DOTTED_CIRCLE = "\u25cc";

export class Strip {
  #row = byId("strip");
  #toggle = byId("palette-toggle");
  #wantsPalette = false;
  #drawn = "";
  /** @type {Scene | undefined} */
  #scene;
  /** @type {string[]} Every translation offered for this segment. They complete first. */
  #offered = [];
  /** @type {string[]} The best translation of each of its words, in the source's order. */
  #best = [];

  constructor() {
    keepCaret(byId("typing-aids"));
    steerByArrows(this.#row);
    this.#toggle.onclick = () => {
      this.#wantsPalette = !this.#wantsPalette;
      this.update();
    };
    // A text has no line breaks, so Enter is free, and Tab keeps moving the focus.
    editor.addEventListener("keydown", (event) => {
      const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
      if (event.key !== "Enter" || modified || event.isComposing || event.repeat) return;
      const [word] = this.#palette ? [] : this.#completions();
      if (!word) return;
      event.preventDefault();
      writeWord(word);
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { terms, translations } = scene.help;
    this.#scene = scene;
    this.#best = [
      ...terms.flatMap((term) => (term.required ? term.target : [])),
      ...translations.flatMap((each) => each.translations.slice(0, 1)),
    ];
    this.#offered = [
      ...this.#best,
      ...translations.flatMap((each) => each.translations),
      ...terms.map((term) => term.target),
    ];
    foldAll(scene.completions ?? []); // now, rather than at the first key
    this.#row.dir = scene.target?.direction ?? "auto";
    this.#toggle.hidden = !scene.conventions?.palette.length;
    this.#drawn = "";
    this.update();
  }

  /** Follow the text and the caret. */
  update() {
    const palette = this.#palette;
    const completions = palette ? [] : this.#completions();
    const words = palette || completions.length ? completions : this.#unused();
    const mode = palette ? "palette" : completions.length ? "completions" : "words";
    const summary = JSON.stringify([mode, words]);
    if (this.#drawn === summary) return;
    this.#drawn = summary;
    this.#toggle.setAttribute("aria-pressed", String(Boolean(palette)));
    this.#row.dataset.mode = mode;
    this.#row.replaceChildren(
      ...(palette?.map((each) => this.#key(each)) ?? words.map((word) => this.#chip(word))),
    );
    this.#row.scrollTo(0, 0);
    setTabStop(this.#row);
  }

  get #palette() {
    const palette = this.#scene?.conventions?.palette;
    return this.#wantsPalette && palette?.length ? palette : undefined;
  }

  #completions() {
    const lists = [this.#offered, this.#scene?.completions ?? []];
    return completionsOf(typedWord(), lists, MOST_WORDS);
  }

  #unused() {
    const text = fold(editor.value);
    const unused = new Set(this.#best.filter((word) => !text.includes(fold(word))));
    return [...unused].slice(0, MOST_WORDS);
  }

  /** @param {string} word */
  #chip(word) {
    return button("chip", inline(this.#scene?.target, word), () => writeWord(word));
  }

  /** @param {{ character: string, name: string }} entry */
  #key({ character, name }) {
    // A mark needs a base to sit on, and a joiner or a space has no shape of its own.
    const shape = character
      .replace(/^\p{M}/u, `${DOTTED_CIRCLE}$&`)
      .replace(/^[\s\p{Cf}]$/u, "␣");
    const key = button("chip key", inline(this.#scene?.target, shape), () => write(character));
    key.title = name;
    key.setAttribute("aria-label", name);
    return key;
  }
}
