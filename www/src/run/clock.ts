// The clock of a run that is playing. It turns the passing of animation frames into steps to take.

/** At this speed or above, the run takes as many steps as the worker can manage. */
export const FULL_SPEED = 1000;

export class Clock {
  /** In steps a second. */
  speed = 1;
  #onFrame: ((elapsed: number) => void) | undefined;
  #frame: number | undefined;

  get running(): boolean {
    return this.#onFrame !== undefined;
  }

  /** About a tenth of a second's worth of steps, so that a worker that cannot keep up builds no backlog. */
  get mostDue(): number {
    return this.speed >= FULL_SPEED ? Number.MAX_SAFE_INTEGER : 1 + this.speed / 10;
  }

  /** Calls `onFrame` at every animation frame, with the milliseconds since the one before. */
  start(onFrame: (elapsed: number) => void): void {
    this.#onFrame = onFrame;
    this.wake();
  }

  stop(): void {
    this.sleep();
    this.#onFrame = undefined;
  }

  /** Asks for no frames until it is woken. Even empty ones cost the browser a tenth of a core. */
  sleep(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
  }

  wake(): void {
    if (!this.running || this.#frame !== undefined) return;
    let before: number | undefined;
    const tick = (now: number) => {
      const elapsed = now - (before ?? now);
      before = now;
      this.#frame = requestAnimationFrame(tick);
      this.#onFrame?.(elapsed);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  /** The number of steps that are due, given how many were due before. */
  stepsDue(before: number, elapsed: number): number {
    return this.speed >= FULL_SPEED ? this.mostDue : Math.min(before + (this.speed * elapsed) / 1000, this.mostDue);
  }
}
