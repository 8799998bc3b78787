// Each check here mirrors its namesake in `multitext/checks`, which gives the reasons.
// The rules come from the server, and a test holds the two engines to the same findings.

/** @import { Context, Finding } from "./types.js" */
import { isBlank } from "../characters.js";
import { copiedSource, oddLength } from "./likeness.js";
import { differing } from "./numbers.js";
import { matches } from "./patterns.js";
import { Subject } from "./subject.js";
import { discouraged, missing } from "./terms.js";

const CHECKS = [matches, differing, copiedSource, oddLength, discouraged, missing];

/**
 * The findings in the order of the text. A blank text is not begun, so it has none.
 * @param {string} text
 * @param {Context} context
 * @returns {Finding[]}
 */
export function check(text, context) {
  if (isBlank(text)) return [];
  const subject = new Subject(text, context);
  return CHECKS.flatMap((run) => [...run(subject)])
    .filter((finding) => !context.rules.off.includes(finding.check))
    .sort((one, other) => one.start - other.start);
}
