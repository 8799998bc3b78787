/** The concordance: how the organization has used some words, in either language. */

/** @import { Config, Language } from "../types.js" */
/** @import { Hit, Scene } from "./types.js" */

import { request } from "../sync/api.js";
import { byId, element, inputById, setText } from "../ui/dom.js";
import { say } from "../ui/wording.js";
import { fill, inline, phrase } from "./elements.js";
import { openPanel } from "./panels.js";

export class Search {
  #config;
  /** @type {Scene | undefined} */
  #scene;
  #latest = 0;

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
    byId("search").onsubmit = (event) => {
      event.preventDefault();
      this.#run();
    };
    byId("ignore-marks").onchange = () => this.#run();
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
  }

  /** @param {string} words */
  lookUp(words) {
    inputById("query").value = words;
    openPanel("search");
    byId("tab-search").focus();
    this.#run();
  }

  async #run() {
    const scene = this.#scene;
    const q = inputById("query").value.trim();
    if (!scene || !q) return;
    const turn = ++this.#latest;
    const ignore = String(inputById("ignore-marks").checked);
    const options = { q, target: scene.targetCode, ignore_marks: ignore };
    report(say("search.running"), []);
    const replies = await Promise.all(
      scene.lease.sources.map(async ({ language: source }) => {
        const path = `concordance/?${new URLSearchParams({ ...options, source })}`;
        return { source, ...(await request(this.#config, path)) };
      }),
    );
    if (turn !== this.#latest) return; // a later search has overtaken this one
    const items = replies.flatMap(({ source, json }) => {
      /** @type {Hit[]} */
      const hits = json?.hits ?? [];
      return hits.map((hit) => draw(hit, scene.languages[source], scene.target));
    });
    const answered = replies.some(({ json }) => json?.hits);
    const excuse = replies[0]?.refusal ?? say("search.offline");
    report(answered ? say("search.found", { count: items.length }) : excuse, items);
  }
}

/**
 * @param {string} status
 * @param {HTMLElement[]} items
 */
function report(status, items) {
  setText(byId("search-status"), status);
  fill("hits", items);
}

/**
 * @param {Hit} hit
 * @param {Language | undefined} source
 * @param {Language | undefined} target
 */
function draw(hit, source, target) {
  const textOf = (/** @type {Hit["side"]} */ side) => (side === hit.side ? marked(hit) : hit[side]);
  return element(
    "li",
    "pair",
    phrase(source, textOf("source"), "quiet"),
    phrase(target, textOf("target")),
    element("p", "aside", inline(undefined, hit.origin)),
  );
}

/** @param {Hit} hit */
function marked(hit) {
  const characters = [...hit[hit.side]];
  const after = characters.splice(hit.end).join("");
  const found = characters.splice(hit.start).join("");
  return element("span", "", characters.join(""), element("mark", "", found), after);
}
