/** For a reviewer: what they have changed, and what each round changed before them. */

/** @import { Scene } from "./types.js" */

import { difference } from "../ui/difference.js";
import { element } from "../ui/dom.js";
import { editor } from "../ui/editor.js";
import { say } from "../ui/wording.js";
import { fill, phrase } from "./elements.js";

export class Changes {
  /** @type {Scene | undefined} */
  #scene;

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const { versions } = scene.help;
    const items = versions.map(({ round, text }, n) => {
      const earlier = versions[n - 1]?.text;
      const title = say(round ? "round.review" : "round.translate", { round });
      const body =
        text === earlier
          ? element("p", "muted", say("help.unchanged"))
          : phrase(scene.target, difference(earlier ?? text, text));
      return element("li", "pair", element("p", "language", title), body);
    });
    fill("versions", items.reverse());
    this.update();
  }

  update() {
    const scene = this.#scene;
    const [before, after] = [scene?.lease.text ?? "", editor.value].map((text) =>
      text.normalize().trim(),
    );
    const changed = before && after && before !== after;
    fill("change", changed ? [phrase(scene?.target, difference(before, after))] : []);
  }
}
