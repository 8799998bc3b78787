/** Comments and flags. The member's own show at once, and travel with their other work. */

/** @import { Lease } from "../types.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Comment, Scene } from "./types.js" */

import { byId, element, inputById, setText } from "../ui/dom.js";
import { formatNumber, formatTime, say } from "../ui/wording.js";
import { fill, inline, phrase } from "./elements.js";
import { openPanel } from "./panels.js";

export class Comments {
  #form = /** @type {HTMLFormElement} */ (byId("comment"));
  #text = inputById("comment-text");
  #flag = inputById("comment-flag");
  #shelf;
  /** @type {Lease | undefined} */
  #lease;

  /**
   * @param {Shelf} shelf Keeps each segment's comment while it is being typed.
   * @param {(lease: Lease, comment: Comment) => Promise<void>} post
   */
  constructor(shelf, post) {
    this.#shelf = shelf;
    byId("flagged").onclick = () => {
      openPanel("comments");
      byId("tab-comments").focus();
    };
    this.#form.oninput = () => this.#lease && shelf.put("begun", { [this.#lease.id]: this.#typed });
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      const [lease, { text, flag }] = [this.#lease, this.#typed];
      if (!lease || !(text.trim() || flag)) return this.#text.focus();
      this.#form.reset(); // at once, so that a double tap posts nothing twice
      try {
        await post(lease, { text: text.trim(), flag });
      } catch (error) {
        this.#typed = { text, flag };
        throw error;
      }
    };
  }

  /** @returns {Comment} */
  get #typed() {
    return { text: this.#text.value, flag: /** @type {Comment["flag"]} */ (this.#flag.value) };
  }

  set #typed({ text, flag }) {
    this.#text.value = text;
    this.#flag.value = flag ?? "";
  }

  /** @param {Scene} scene */
  show({ lease, help: { comments } }) {
    if (lease.id !== this.#lease?.id) {
      this.#typed = this.#shelf.get("begun", lease.id) ?? { text: "", flag: "" };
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
