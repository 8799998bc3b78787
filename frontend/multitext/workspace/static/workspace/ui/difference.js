/** How one text became another, word by word. */

import { element } from "./dom.js";

// A word with its marks and joiners, a run of spaces, or any other character with its marks.
const PIECE = /[\p{L}\p{M}\p{N}\u200c\u200d]+|\s+|.\p{M}*/gsu;
// Beyond this many pairs of pieces, a phone would stall: the middle then shows as one change.
const MOST_PAIRS = 250_000;

/** @typedef {{ same: string, removed: string, added: string }} Run Shared text, then a change. */

/**
 * The new text, with `<del>` and `<ins>` where it differs from the old one.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const fragment = new DocumentFragment();
  for (const { same, removed, added } of runsOf(piecesOf(before), piecesOf(after))) {
    fragment.append(same);
    if (removed) fragment.append(element("del", "", removed));
    if (added) fragment.append(element("ins", "", added));
  }
  return fragment;
}

/**
 * @param {string} text
 * @returns {string[]}
 */
function piecesOf(text) {
  return text.normalize().match(PIECE) ?? [];
}

/**
 * @param {string[]} before
 * @param {string[]} after
 */
function runsOf(before, after) {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const old = before.slice(head, before.length - tail);
  const fresh = after.slice(head, after.length - tail);

  let run = { same: before.slice(0, head).join(""), removed: "", added: "" };
  /** @type {Run[]} */
  const runs = [run];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of sharedPieces(old, fresh)) {
    run.removed += old.slice(i, nextI).join("");
    run.added += fresh.slice(j, nextJ).join("");
    if (run.removed || run.added) runs.push((run = { same: "", removed: "", added: "" }));
    run.same += old[nextI];
    [i, j] = [nextI + 1, nextJ + 1];
  }
  run.removed += old.slice(i).join("");
  run.added += fresh.slice(j).join("");
  runs.push({ same: before.slice(before.length - tail).join(""), removed: "", added: "" });
  return joinNeighbours(runs);
}

/**
 * Two changes with only a space between them read better as one.
 * @param {Run[]} runs
 */
function joinNeighbours(runs) {
  /** @type {Run[]} */
  const joined = [];
  for (const run of runs) {
    const last = joined.at(-1);
    if (last && !run.same.trim() && (run.removed || run.added)) {
      last.removed += run.same + run.removed;
      last.added += run.same + run.added;
    } else joined.push(run);
  }
  return joined;
}

/**
 * The positions of a longest common subsequence.
 * @param {string[]} old
 * @param {string[]} fresh
 * @returns {Generator<[number, number]>}
 */
function* sharedPieces(old, fresh) {
  if (old.length * fresh.length > MOST_PAIRS) return;
  const width = fresh.length + 1;
  const lengths = new Uint16Array((old.length + 1) * width);
  const from = (/** @type {number} */ i, /** @type {number} */ j) => lengths[i * width + j] ?? 0;
  // A word outweighs a space, or spaces would be lined up at the cost of words.
  const weight = (/** @type {number} */ i) => (old[i]?.trim() ? 3 : 1);
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = fresh.length - 1; j >= 0; j--) {
      lengths[i * width + j] =
        old[i] === fresh[j]
          ? from(i + 1, j + 1) + weight(i)
          : Math.max(from(i + 1, j), from(i, j + 1));
    }
  }
  for (let i = 0, j = 0; i < old.length && j < fresh.length; ) {
    if (old[i] === fresh[j]) yield [i++, j++];
    else if (from(i + 1, j) >= from(i, j + 1)) i++;
    else j++;
  }
}
