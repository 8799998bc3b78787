/** Comments and flags. The member's own show at once, and travel with their other work. */

/** @import { Action, Lease } from "../types.js" */
/** @import { Comment, Scene } from "./types.js" */

import { byId, setText } from "../ui/dom.js";
import { formatNumber, say } from "../ui/wording.js";
import { element, fill, inline, inputOf, phrase } from "./elements.js";
import { formatTime } from "./formats.js";
import { openPanel } from "./panels.js";

export class Comments {
  #form = /** @type {HTMLFormElement} */ (byId("comment"));
  #text = inputOf("comment-text");
  /** @type {Lease | undefined} */
  #lease;
  /** @type {Map<number, string>} Unposted comments, each kept for its own segment. */
  #begun = new Map();

  /** @param {(lease: Lease, comment: Comment) => Promise<void>} post */
  constructor(post) {
    byId("flagged").onclick = () => {
      openPanel("comments");
      byId("tab-comments").focus();
    };
    this.#text.oninput = () => this.#lease && this.#begun.set(this.#lease.id, this.#text.value);
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      const flag = /** @type {Action["flag"] | ""} */ (inputOf("comment-flag").value);
      const text = this.#text.value.trim();
      if (!this.#lease || !(text || flag)) return this.#text.focus();
      const lease = this.#lease;
      this.#form.reset(); // at once, so that a double tap posts nothing twice
      try {
        await post(lease, { text, flag });
        this.#begun.delete(lease.id);
      } catch (error) {
        this.#text.value = text;
        throw error;
      }
    };
  }

  /** @param {Scene} scene */
  show({ lease, help: { comments } }) {
    if (lease.id !== this.#lease?.id) {
      this.#form.reset();
      this.#text.value = this.#begun.get(lease.id) ?? "";
    }
    this.#lease = lease;
    fill("comment-list", comments.map(draw));
    setText(byId("comment-count"), comments.length ? formatNumber(comments.length) : "");
    const flag = comments.filter((comment) => comment.flag).at(-1)?.flag;
    byId("flagged").hidden = !flag;
    setText(byId("flagged"), flag ? say(`flag.${flag}`) : "");
  }
}

/** @param {Comment} comment */
function draw({ author, created_at: created, text, flag }) {
  const name = inline(undefined, author ?? say("comment.you"), "author");
  const byline = element("div", "byline", name);
  if (created) byline.append(element("span", "origin", formatTime(created)));
  if (flag) byline.append(element("span", "badge alert", say(`flag.${flag}`)));
  return element("li", "pair", byline, ...(text ? [phrase(undefined, text)] : []));
}
