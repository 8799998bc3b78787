/** @import { Subject } from "./subject.js" */
import { matchesOf, spanOf } from "./subject.js";

/** @param {Subject} subject */
export function* matches(subject) {
  const taken = new Uint8Array(subject.text.length);
  const sources = subject.fold(subject.sources.map((source) => source.text).join("\n"));
  for (const rule of subject.rules.patterns) {
    for (const match of matchesOf(rule.pattern, subject.text)) {
      const span = spanOf(match);
      const isQuoted = rule.unless_in_source && sources.includes(subject.fold(match[0]));
      if (isQuoted || taken.subarray(...span).includes(1)) continue;
      taken.fill(1, ...span);
      yield subject.finding(rule.check, span, rule.fix?.join(match[1] ?? ""));
    }
  }
}
