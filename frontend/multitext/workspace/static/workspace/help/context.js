/** Where a segment stands: its document, its neighbours and the project's guidelines. */

/** @import { Desk } from "../desk.js" */
/** @import { Neighbour, Scene } from "./types.js" */

import { byId, element } from "../ui/dom.js";
import { fill, inline, paragraphsOf, phrase } from "./elements.js";

const WEB = /^https?:\/\//i;

export class Context {
  /** @type {Map<string, string>} What the member has submitted since the help was fetched. */
  #submitted = new Map();
  /** @type {Scene | undefined} */
  #scene;

  /** @param {Desk} desk */
  constructor(desk) {
    desk.watch(() => {
      const latest = new Map(this.#submitted);
      for (const { action, lease } of desk.snapshot.outbox) {
        if (action.type === "comment" || !action.text) continue;
        latest.set(`${lease.project}/${lease.segment}`, action.text);
      }
      const changed = [...latest].some(([key, text]) => this.#submitted.get(key) !== text);
      this.#submitted = latest;
      if (changed && this.#scene) this.show(this.#scene);
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const { lease, help, guidelines, languages } = scene;
    const { title, link, before, after } = help.context;
    const source = lease.sources.find(({ language }) => language === help.language);
    const draw = (/** @type {Neighbour} */ each) => this.#draw(scene, each);
    const here = element("li", "pair here", phrase(languages[help.language], source?.text ?? ""));
    here.setAttribute("aria-current", "true");
    const alone = !before.length && !after.length;
    fill("document", title || link ? [drawDocument(title, link)] : []);
    fill("neighbours", alone ? [] : [...before.map(draw), here, ...after.map(draw)]);
    fill("guidelines", paragraphsOf(guidelines));
    byId("no-context").hidden = !alone || Boolean(title || link || guidelines);
  }

  /**
   * @param {Scene} scene
   * @param {Neighbour} neighbour
   */
  #draw({ lease, help, languages, target }, { segment, text, translation }) {
    const latest = this.#submitted.get(`${lease.project}/${segment}`) ?? translation;
    const item = element("li", "pair", phrase(languages[help.language], text, "quiet"));
    if (latest) item.append(phrase(target, latest));
    return item;
  }
}

/**
 * @param {string} title
 * @param {string} link
 */
function drawDocument(title, link) {
  const name = inline(undefined, title || link.replace(WEB, ""));
  if (!WEB.test(link)) return name;
  return Object.assign(element("a", "", name), { href: link, target: "_blank", rel: "noreferrer" });
}
