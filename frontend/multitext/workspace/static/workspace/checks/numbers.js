/** @import { Subject } from "./subject.js" */
import { codeOf, valueOf } from "../characters.js";
import { matchesOf, spanOf } from "./subject.js";

/** @typedef {ReturnType<typeof numbersIn>} Numbers */

/** @param {Subject} subject */
export function* differing(subject) {
  const { number } = subject.rules;
  const stated = subject.sources
    .map((source) => numbersIn(source.text, number))
    .filter((numbers) => numbers.length);
  const written = numbersIn(subject.text, number);
  if (!stated[0] || stated.some((numbers) => !absent(numbers, written).length)) return;
  const byValue = new Map(absent(stated[0], written).map((each) => [each.value, each]));
  const missing = [...byValue.values()];
  const added = absent(written, stated[0]);
  for (const [index, expected] of missing.entries()) {
    const found = added[index];
    if (found) {
      const isPlain = [missing, added, expected.parts].every((list) => list.length === 1);
      const fix = isPlain ? inDigitsOf(found.written, expected.written) : null;
      yield subject.finding("number", found.span, fix, expected.written);
    } else {
      yield subject.missing("number", expected.written);
    }
  }
}

/**
 * @param {string} text
 * @param {string} pattern
 */
function numbersIn(text, pattern) {
  return matchesOf(pattern, text).map((match) => ({
    written: match[0],
    span: spanOf(match),
    value: `${whole(match[1])}.${inDigitsOf("0", match[2]).replace(/0+$/, "")}`,
    parts: match[0].split(/\P{Nd}/u).map((part) => `${whole(part)}.`),
  }));
}

/**
 * @param {Numbers} numbers
 * @param {Numbers} others
 */
function absent(numbers, others) {
  const own = new Set(numbers.map((each) => each.value));
  const present = new Set(
    others.flatMap(({ value, parts }) =>
      parts.every((part) => own.has(part)) ? [value, ...parts] : value,
    ),
  );
  return numbers.filter(
    ({ value, parts }) => !(present.has(value) || parts.every((part) => present.has(part))),
  );
}

function whole(written = "") {
  return inDigitsOf("0", written).replace(/^0(?=.$)/, "");
}

/** @param {string} sample */
function inDigitsOf(sample, written = "") {
  const zero = codeOf(sample) - valueOf(codeOf(sample));
  const digits = written.match(/\p{Nd}/gu) ?? [];
  return digits.map((digit) => String.fromCodePoint(zero + valueOf(codeOf(digit)))).join("");
}
