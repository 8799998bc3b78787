import { backoff } from "../sync/backoff.js";

/** Background work that runs once at a time, and after a failure waits, then tries again. */
export class Errand {
  #work;
  #running = false;
  #wanted = false;
  #failures = 0;
  /** @type {number | undefined} */
  #pause;

  /** @param {() => Promise<unknown> | false} work */
  constructor(work) {
    this.#work = work;
  }

  /** Run now or, if a run or a pause is under way, after it. Never throws. */
  async run() {
    this.#wanted = true;
    if (this.#running || this.#pause) return;
    this.#running = true;
    try {
      while (this.#wanted) {
        this.#wanted = false;
        await this.#work();
      }
      this.#failures = 0;
    } catch {
      this.#pause = setTimeout(() => this.#resume(), backoff(this.#failures++));
    } finally {
      this.#running = false;
    }
  }

  #resume() {
    this.#pause = undefined;
    return this.run();
  }
}
