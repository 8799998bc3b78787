/** @import { Context, Finding, Span } from "./types.js" */
import { isBlank } from "../characters.js";

/** @type {Map<string, RegExp>} */
const compiled = new Map();

/** @param {string} pattern */
function compile(pattern) {
  try {
    return new RegExp(pattern, "gu");
  } catch {
    return /(?!)/gu; // an old browser does not know a new script, and loses only that rule
  }
}

/** @param {string} pattern */
function expression(pattern) {
  const found = compiled.get(pattern) ?? compile(pattern);
  compiled.set(pattern, found);
  return found;
}

/** @type {(pattern: string, text: string) => RegExpExecArray[]} */
export const matchesOf = (pattern, text) => [...text.matchAll(expression(pattern))];

/** @type {(match: RegExpExecArray) => Span} */
export const spanOf = (match) => [match.index, match.index + match[0].length];

/** A text, with all that it is checked against. */
export class Subject {
  /**
   * @param {string} text
   * @param {Context} context
   */
  constructor(text, { rules, sources = [], terms = [] }) {
    this.text = text;
    this.rules = rules;
    this.sources = sources.filter((source) => !isBlank(source.text));
    this.terms = terms.filter((term) => term.required);
  }

  /** @param {string} text */
  words(text) {
    return matchesOf(this.rules.word, text).map((match) => match[0]);
  }

  /** @param {string} text */
  fold(text, keepMarks = false) {
    const marks = expression(this.rules.tone_marks);
    const kept = keepMarks ? text : text.normalize("NFD").replace(marks, "");
    return kept.toLowerCase().normalize("NFC");
  }

  /**
   * @param {string} check
   * @param {Span} span
   * @param {string | null} fix
   * @param {string} [expected]
   * @returns {Finding}
   */
  finding(check, [start, end], fix = null, expected) {
    const found = this.text.slice(start, end);
    return { check, start, end, found, fix, ...(expected !== undefined && { expected }) };
  }

  /**
   * @param {string} check
   * @param {string} expected
   */
  missing(check, expected) {
    return this.finding(check, [this.text.length, this.text.length], null, expected);
  }
}
