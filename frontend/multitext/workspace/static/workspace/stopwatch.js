/** How long each segment has been on screen since the page was opened. */
export class Stopwatch {
  /** @type {Map<number, number>} Milliseconds, by lease. */
  #totals = new Map();
  /** @type {number | undefined} */
  #running;
  #since = 0;

  /** @param {number | undefined} id The lease that is on screen from now on, if any. */
  follow(id) {
    const [now, running] = [performance.now(), this.#running];
    if (running !== undefined) {
      this.#totals.set(running, (this.#totals.get(running) ?? 0) + now - this.#since);
    }
    [this.#running, this.#since] = [id, now];
  }

  /**
   * Stop, and return a lease's seconds. Its time starts again from nothing.
   * @param {number} id
   */
  take(id) {
    this.follow(undefined);
    const total = this.#totals.get(id) ?? 0;
    this.#totals.delete(id);
    return Math.round(total / 100) / 10;
  }
}
