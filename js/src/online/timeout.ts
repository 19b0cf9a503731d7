// How long to wait for an answer that may only be slow.

/** The public broker can take 20 seconds to open. */
export const ANSWER_BEATS = 15;
export const SLOW_BEATS = 3;
const MOST_DOUBLINGS = 2;

/** After a long wait in vain the next is longer, so that trying again cannot keep an answer out. */
export class Timeout {
  beats = 0;
  #longFailures = 0;

  /** Not after a long wait in vain: "it does not answer" is then still the truer word. */
  get isSlow(): boolean {
    return this.beats >= SLOW_BEATS && this.#longFailures === 0;
  }

  hasRunOut(firstBeats = ANSWER_BEATS): boolean {
    return this.beats > firstBeats * 2 ** Math.min(this.#longFailures, MOST_DOUBLINGS);
  }

  failed(): void {
    if (this.beats >= SLOW_BEATS) this.#longFailures++;
    this.beats = 0;
  }

  succeeded(): void {
    this.beats = this.#longFailures = 0;
  }
}
