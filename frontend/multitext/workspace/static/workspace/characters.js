/** What a character is, in any script. */

/** @param {string} text */
export const isBlank = (text) => !/[^\s\p{Cc}\p{Cf}]/u.test(text);

/** @param {string} text */
export const codeOf = (text) => text.codePointAt(0) ?? 0;

/**
 * A digit's value, from its code. Unicode lists each script's digits from 0.
 * @type {(digit: number) => number}
 */
export const valueOf = (digit) =>
  /\p{Nd}/u.test(String.fromCodePoint(digit - 1)) ? (valueOf(digit - 1) + 1) % 10 : 0;
