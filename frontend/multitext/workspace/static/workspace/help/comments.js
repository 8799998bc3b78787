/** Comments and flags. The member's own show at once, and travel with their other work. */

/** @import { Store } from "../storage/store.js" */
/** @import { Lease } from "../types.js" */
/** @import { Comment, Scene } from "./types.js" */

import { byId, element, find, setText } from "../ui/dom.js";
import { KeptForm } from "../ui/form.js";
import { formatNumber, formatTime, say } from "../ui/wording.js";
import { fill, inline, phrase } from "./elements.js";
import { openPanel } from "./panels.js";
import { keyOf } from "./shelf.js";

export class Comments {
  #form;
  /** @type {Lease | undefined} */
  #lease;

  /**
   * @param {Store} store
   * @param {(lease: Lease, comment: Comment) => Promise<void>} post
   */
  constructor(store, post) {
    const [field, reminder] = [byId("comment-text"), byId("comment-waits")];
    this.#form = new KeptForm(store, [field.id, "comment-flag"], () => (reminder.hidden = true));
    byId("flagged").onclick = () => {
      openPanel("comments");
      byId("tab-comments").focus();
    };
    byId("comment").onsubmit = async (event) => {
      event.preventDefault();
      const [lease, comment] = [this.#lease, this.#typed];
      if (lease && comment) await this.#form.send(() => post(lease, comment));
      else field.focus();
    };
    // The comment would leave the screen with its segment, and never be sent.
    byId("segment").addEventListener("leave", (event) => {
      if (!this.#typed) return;
      event.preventDefault();
      openPanel("comments");
      reminder.hidden = false;
      find(byId("comment"), "button").focus();
      reminder.scrollIntoView({ block: "center" });
    });
  }

  get #typed() {
    const [text = "", flag] = this.#form.values.map((value) => value.trim());
    return text || flag ? /** @type {Comment} */ ({ text, flag }) : undefined;
  }

  /** @param {Scene} scene */
  show({ lease, help: { comments } }) {
    this.#lease = lease;
    this.#form.open(keyOf("begun", lease.id));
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
