/** What the checks find in the text, each with its fix. They never stop a submission. */

/** @import { Finding } from "../checks/types.js" */
/** @import { Scene } from "./types.js" */

import { check } from "../checks/engine.js";
import { byId, element, setText } from "../ui/dom.js";
import { editor } from "../ui/editor.js";
import { formatNumber, say } from "../ui/wording.js";
import { keepCaret, write } from "./caret.js";
import { button, fill, inline } from "./elements.js";

export class Findings {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Set<string>} */
  #shown = new Set();
  #drawn = "";

  constructor() {
    keepCaret(byId("findings"));
    keepCaret(byId("finding-count"));
    byId("finding-count").onclick = () => byId("findings").scrollIntoView({ block: "nearest" });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#drawn = "";
    this.update({ paused: true });
  }

  /** @param {{ paused: boolean }} typing */
  update({ paused }) {
    const groups = [...this.#find()]
      .filter(([key, [first]]) => paused || this.#shown.has(key) || !isOmission(first))
      .sort(([, [one]], [, [other]]) => Number(isOmission(one)) - Number(isOmission(other)));
    this.#shown = new Set(groups.map(([key]) => key));
    const summary = JSON.stringify(groups.map(([key, group]) => [key, group.length]));
    if (this.#drawn === summary) return;
    this.#drawn = summary;
    fill("findings", groups.map(([key, group]) => this.#draw(key, group)));
    byId("finding-count").hidden = !groups.length;
    const count = groups.length ? say("help.warnings", { count: groups.length }) : "";
    setText(byId("finding-count"), count);
    setText(byId("finding-status"), count);
  }

  /** The findings in the text as it is now, with repeats of one fault together. */
  #find() {
    /** @type {Map<string, [Finding, ...Finding[]]>} */
    const groups = new Map();
    const scene = this.#scene;
    const text = editor.value.trimEnd(); // the space after a word is no fault while typing
    if (!scene?.conventions || !text) return groups;
    const { conventions, lease, help } = scene;
    const setting = { rules: conventions.rules, sources: lease.sources, terms: help.terms };
    for (const finding of check(text, setting)) {
      const found = finding.check === "length" ? "" : finding.found;
      const key = JSON.stringify([finding.check, found, finding.fix, finding.expected]);
      const group = groups.get(key);
      if (group) group.push(finding);
      else groups.set(key, [finding]);
    }
    return groups;
  }

  /**
   * @param {string} key
   * @param {[Finding, ...Finding[]]} group
   */
  #draw(key, group) {
    const [{ check: kind, found, fix, expected }] = group;
    const sample = (/** @type {string} */ text, className = "sample") =>
      inline(this.#scene?.target, text.replace(/^\s+|\s+$/g, visibleSpaces), className);
    const detail = element("span", "detail");
    if (!["length", "copied_source"].includes(kind)) {
      const wanted = fix || expected;
      if (found) detail.append(sample(found));
      if (found && wanted) detail.append(element("span", "arrow"));
      if (wanted) detail.append(sample(wanted, "sample wanted"));
    }
    if (group.length > 1) detail.append(`×${formatNumber(group.length)}`);
    const message = say(`check.${kind}`);
    const label = element("span", "what", element("span", "", message), " ", detail);
    const row = element("li", "finding", button("locate", label, () => this.#select(key)));
    if (fix === null) return row;
    const mend = button("button small", say("help.fix"), () => this.#fix(key));
    mend.setAttribute("aria-label", `${say("help.fix")}: ${message}`);
    row.append(mend);
    return row;
  }

  /** @param {string} key */
  #select(key) {
    const [first] = this.#find().get(key) ?? [];
    editor.focus();
    if (first && !isOmission(first)) editor.setSelectionRange(first.start, first.end);
  }

  /**
   * Mend every repeat in one edit. The text is checked again, since it may have moved on.
   * @param {string} key
   */
  #fix(key) {
    const group = this.#find().get(key);
    if (!group) return;
    const { value, selectionEnd } = editor;
    const [{ start: from }] = group;
    let [mended, at, caret] = ["", from, selectionEnd];
    for (const { start, end, fix } of group) {
      mended += value.slice(at, start) + (fix ?? "");
      if (end <= selectionEnd) caret += (fix ?? "").length - (end - start);
      at = end;
    }
    write(mended, from, at);
    if (editor.value !== value) editor.setSelectionRange(caret, caret);
    this.update({ paused: false });
  }
}

/**
 * Every unfinished text lacks something, so these wait for a pause, and come last.
 * @param {Finding} finding
 */
function isOmission({ check: kind, found }) {
  return kind === "length" || !found;
}

/** @param {string} spaces */
function visibleSpaces(spaces) {
  return "␣".repeat(spaces.length);
}
