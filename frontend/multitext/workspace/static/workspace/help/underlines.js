/** Underline the glossary's terms in the sources, without touching their text or a selection. */

/** @import { Scene } from "./types.js" */

import { byId } from "../ui/dom.js";

/** @param {Scene} scene */
export function underlineTerms({ lease, help }) {
  if (!CSS.highlights) return;
  const texts = byId("sources").querySelectorAll(".text");
  const ranges = help.terms.flatMap(({ language, found, required }) => {
    const place = lease.sources.findIndex((source) => source.language === language);
    const node = texts[place]?.firstChild;
    const start = required && node ? startOf(found, node.textContent ?? "") : -1;
    if (!node || start < 0) return [];
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, start + found.length);
    return [range];
  });
  CSS.highlights.set("term", new Highlight(...ranges));
}

/**
 * Where some words stand in a text: by themselves if they do anywhere, not inside another word.
 * @param {string} words
 * @param {string} text
 */
function startOf(words, text) {
  const literal = words.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
  const alone = new RegExp(`(^|[^\\p{L}\\p{M}])${literal}(?![\\p{L}\\p{M}])`, "u").exec(text);
  return alone ? alone.index + (alone[1]?.length ?? 0) : text.indexOf(words);
}
