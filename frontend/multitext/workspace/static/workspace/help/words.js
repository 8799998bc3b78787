/** Words as a member types them. The server's `multitext.text.words` folds them the same way. */

const TONE_MARKS = /[\u0300-\u036f\u07eb-\u07f3\u064b-\u0652\u0670\u05b0-\u05bd]/g;
const LAST_WORD = /[\p{L}\p{M}\p{N}\u200c\u200d]+$/u;
const LONGEST_WORD = 60;

/** @type {WeakMap<string[], string[]>} */
const folded = new WeakMap();

/** @param {string} text */
export function fold(text) {
  return text.normalize("NFD").replace(TONE_MARKS, "").normalize().toLowerCase();
}

/** @param {string} text */
export function lastWordOf(text) {
  return LAST_WORD.exec(text.slice(-LONGEST_WORD))?.[0] ?? "";
}

/**
 * The first words that begin as `typed` does, whatever their tone marks, with its capital.
 * @param {string} typed
 * @param {string[][]} lists Best first. Each is folded once, and must not change.
 * @param {number} most
 */
export function completionsOf(typed, lists, most) {
  const start = fold(typed);
  const capital = /^\p{Lu}/u.test(typed);
  /** @type {Set<string>} */
  const found = new Set();
  for (const list of start ? lists : []) {
    const forms = foldAll(list);
    for (let n = 0; n < list.length && found.size < most; n++) {
      if (!forms[n]?.startsWith(start)) continue;
      const word = list[n]?.replace(/^./u, (first) => (capital ? first.toUpperCase() : first));
      if (word && word !== typed.normalize()) found.add(word);
    }
  }
  return [...found];
}

/** @param {string[]} list */
export function foldAll(list) {
  const forms = folded.get(list) ?? fold(list.join("\0")).split("\0");
  folded.set(list, forms);
  return forms;
}
