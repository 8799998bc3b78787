/** @import { Store } from "../storage/store.js" */

import { inputById } from "./dom.js";

/** What is typed beside the editor stays on the device, the same in each tab, until it is sent. */
export class KeptForm {
  #store;
  #fields;
  #onChange;
  #key = "";

  /**
   * @param {Store} store
   * @param {string[]} ids Of the fields.
   * @param {() => void} onChange
   */
  constructor(store, ids, onChange = () => {}) {
    this.#store = store;
    this.#fields = ids.map(inputById);
    this.#onChange = onChange;
    for (const field of this.#fields) {
      field.oninput = () => {
        onChange();
        store.saveForm(this.#key, this.values);
      };
    }
    store.subscribe(({ form }) => form?.key === this.#key && this.#fill(form.values));
  }

  get values() {
    return this.#fields.map(({ value }) => value);
  }

  /** @param {string} key Under which the text is kept from now on. */
  async open(key) {
    if (key === this.#key) return;
    if (this.#key) this.#fill([]);
    this.#key = key;
    const kept = await this.#store.recall(key);
    // Earlier releases kept a comment as an object.
    if (kept && key === this.#key) this.#fill(Object.values(kept));
  }

  /**
   * Empty the form at once, so that a double tap sends nothing twice. A failure brings it back.
   * @param {() => Promise<unknown>} post
   * @param {string[]} left The values that the first fields keep.
   */
  async send(post, left = []) {
    const [key, values] = [this.#key, this.values];
    this.#fill(left);
    try {
      await post();
    } catch (error) {
      if (key === this.#key) this.#fill(values);
      throw error;
    }
    await this.#store.saveForm(key, key === this.#key ? this.values : left);
  }

  /** @param {string[]} values */
  #fill(values) {
    this.#fields.forEach((field, n) => (field.value = values[n] ?? ""));
    this.#onChange();
  }
}
