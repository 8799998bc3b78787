/** @import { Subject } from "./subject.js" */
import { matchesOf } from "./subject.js";

/** @param {Subject} subject */
export function* copiedSource(subject) {
  /** @param {string} text */
  const spelled = (text) =>
    subject.words(subject.fold(text, true)).filter((word) => /\p{L}/u.test(word));
  const written = spelled(subject.text);
  const isCopy = subject.sources.some(
    ({ language, text }) =>
      language !== subject.rules.language && spelled(text).join() === written.join(),
  );
  if (isCopy && written.length >= subject.rules.copied_words) {
    yield subject.finding("copied_source", [0, subject.text.length]);
  }
}

/** @param {Subject} subject */
export function* oddLength(subject) {
  const { shortest_percent, longest_percent, slack, weights } = subject.rules.length;
  /** @param {string} text */
  const sizeOf = (text) => {
    const letters = subject.words(subject.fold(text)).join("");
    return Object.entries(weights).reduce(
      (size, [pattern, more]) => size + more * matchesOf(pattern, letters).length,
      [...letters].length,
    );
  };
  const size = sizeOf(subject.text);
  /** @param {number} source */
  const isUsual = (source) =>
    Math.abs(size - source) <= slack ||
    (source * shortest_percent <= 100 * size && 100 * size <= source * longest_percent);
  if (subject.sources.length && !subject.sources.some(({ text }) => isUsual(sizeOf(text)))) {
    yield subject.finding("length", [0, subject.text.length]);
  }
}
