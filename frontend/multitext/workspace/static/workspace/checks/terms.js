/** @import { Subject } from "./subject.js" */
/** @import { Span, Term } from "./types.js" */
import { matchesOf, spanOf } from "./subject.js";

/** @param {Subject} subject */
export function* discouraged(subject) {
  const found = new Map(
    subject.terms.flatMap((term) =>
      discouragedSpans(subject, term).map((span) => [span.join(), { span, target: term.target }]),
    ),
  );
  for (const { span, target } of found.values()) {
    const [first = ""] = subject.text.slice(...span);
    const capital = target.replace(/^./u, (letter) => letter.toUpperCase());
    const fix = first === first.toLowerCase() ? target : capital;
    yield subject.finding("term_discouraged", span, fix, target);
  }
}

/** @param {Subject} subject */
export function* missing(subject) {
  const met = subject.terms
    .filter((term) => isUsed(subject, term.target) || discouragedSpans(subject, term).length)
    .map((term) => term.target);
  for (const term of subject.terms) {
    const choices = choicesOf(subject, term);
    if (choices.some((choice) => met.includes(choice))) continue;
    met.push(...choices);
    yield subject.missing("term_missing", term.target);
  }
}

/**
 * @param {Subject} subject
 * @param {Term} term
 */
function choicesOf({ terms }, term) {
  const own = terms.filter((each) => each.found === term.found).map((each) => each.target);
  const alike = terms.filter((each) => own.includes(each.target)).map((each) => each.found);
  return terms.filter((each) => alike.includes(each.found)).map((each) => each.target);
}

/**
 * @param {Subject} subject
 * @param {string} phrase
 */
function isUsed(subject, phrase) {
  const plain = subject.fold(subject.text);
  return subject.words(subject.fold(phrase)).every(([...word]) => {
    const size = Math.min(word.length, Math.max(4, Math.floor((word.length * 2) / 3)));
    return word.slice(size - 1).some((_, at) => plain.includes(word.slice(at, at + size).join("")));
  });
}

/**
 * @param {Subject} subject
 * @param {Term} term
 */
function discouragedSpans(subject, term) {
  const choices = choicesOf(subject, term);
  return term.discouraged.flatMap((form) => {
    const keepMarks = choices.some((choice) => subject.fold(form) === subject.fold(choice));
    const right = choices.flatMap((choice) => spansOf(subject, choice, keepMarks));
    return spansOf(subject, form, keepMarks).filter(
      ([start, end]) => !right.some(([first, last]) => first <= start && end <= last),
    );
  });
}

/**
 * @param {Subject} subject
 * @param {string} phrase
 * @param {boolean} keepMarks
 * @returns {Span[]}
 */
function spansOf(subject, phrase, keepMarks) {
  const wanted = subject.words(phrase).map((word) => subject.fold(word, keepMarks));
  const matches = matchesOf(subject.rules.word, subject.text);
  const written = matches.map((match) => subject.fold(match[0], keepMarks));
  return matches.flatMap((first, at) => {
    const last = wanted.length && matches[at + wanted.length - 1];
    const isMatch = last && wanted.every((word, index) => word === written[at + index]);
    return isMatch ? [/** @type {Span} */ ([first.index, spanOf(last)[1]])] : [];
  });
}
