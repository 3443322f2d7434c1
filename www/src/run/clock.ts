// The clock of a run that is playing. It turns the passing of animation frames into steps to take.

/** At this speed or above, the run takes as many steps as the worker can manage. */
export const FULL_SPEED = 1000;

export class Clock {
  /** In steps a second. */
  speed = 1;
  #frame: number | undefined;

  get running(): boolean {
    return this.#frame !== undefined;
  }

  /** Calls `onFrame` at every animation frame, with the milliseconds since the one before. */
  start(onFrame: (elapsed: number) => void): void {
    this.stop();
    let before: number | undefined;
    const tick = (now: number) => {
      const elapsed = now - (before ?? now);
      before = now;
      this.#frame = requestAnimationFrame(tick);
      onFrame(elapsed);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  stop(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
  }

  /**
   * The number of steps that are due, given how many were due before. It is capped at about a tenth of a second's
   * worth, so that a worker that cannot keep up builds no backlog.
   */
  stepsDue(before: number, elapsed: number): number {
    if (this.speed >= FULL_SPEED) return Number.MAX_SAFE_INTEGER;
    return Math.min(before + (this.speed * elapsed) / 1000, 1 + this.speed / 10);
  }
}
