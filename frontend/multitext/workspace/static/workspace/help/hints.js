/** Glossary terms and learned translations, each one tap from the editor. */

/** @import { Entry, Scene, Term } from "./types.js" */

import { byId, element } from "../ui/dom.js";
import { setTabStop, steerByArrows } from "../ui/toolbar.js";
import { say } from "../ui/wording.js";
import { keepCaret, writeWord } from "./caret.js";
import { button, fill, inline } from "./elements.js";

const TOOLBARS = ["terms", "entries", "dictionary"];

export class Hints {
  #lookUp;

  /** @param {(words: string) => void} lookUp Shows how these words were translated before. */
  constructor(lookUp) {
    this.#lookUp = lookUp;
    keepCaret(byId("hints"));
    for (const id of TOOLBARS) steerByArrows(byId(id));
  }

  /** @param {Scene} scene */
  show(scene) {
    const { terms, matches, translations } = scene.help;
    const approved = terms.filter((term) => term.required);
    const dictionary = terms.filter((term) => !term.required);
    fill("terms", approved.map((term) => this.#term(scene, term)));
    fill("entries", translations.map((entry) => this.#entry(scene, entry)));
    fill("dictionary", byHeadword(dictionary).map((senses) => this.#senses(scene, senses)));
    for (const id of TOOLBARS) setTabStop(byId(id));
    byId("no-hints").hidden = Boolean(terms.length + matches.length + translations.length);
  }

  /**
   * @param {Scene} scene
   * @param {Entry} entry
   */
  #entry({ languages, target }, { language, source, translations }) {
    const headword = button("headword", inline(languages[language], source), () =>
      this.#lookUp(source),
    );
    headword.title = say("help.look_up");
    const chips = translations.map((word) =>
      button("chip", inline(target, word), () => writeWord(word)),
    );
    const choices = element("div", "choices", ...chips);
    choices.dir = target?.direction ?? "auto";
    return element("div", "entry", headword, choices);
  }

  /**
   * @param {Scene} scene
   * @param {Term} term
   */
  #term(scene, term) {
    const row = this.#senses(scene, [term]);
    if (term.discouraged.length) {
      const forms = term.discouraged.map((form) => inline(scene.target, form, "avoid"));
      row.append(element("p", "aside", say("help.avoid"), ...forms.flatMap((form) => [" ", form])));
    }
    return row;
  }

  /**
   * @param {Scene} scene
   * @param {[Term, ...Term[]]} senses
   */
  #senses(scene, senses) {
    const [{ language, source }] = senses;
    const translations = senses.map((each) => each.target);
    const row = this.#entry(scene, { language, source, translations });
    for (const note of new Set(senses.map((each) => each.note))) {
      if (note) row.append(element("p", "aside", inline(undefined, note)));
    }
    return row;
  }
}

/** @param {Term[]} terms */
function byHeadword(terms) {
  /** @type {Map<string, [Term, ...Term[]]>} */
  const senses = new Map();
  for (const term of terms) {
    const key = `${term.language} ${term.source}`;
    senses.set(key, [...(senses.get(key) ?? []), term]);
  }
  return [...senses.values()];
}
