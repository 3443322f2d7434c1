// Keeps checkpoints, which are models saved along a run. To rewind, the worker replays from the nearest earlier one.
import type { RunPoint } from "../protocol/run.ts";
import type { Session } from "../session/session.ts";

const LIMITS = { checkpoints: 32, bytes: 2 ** 25 };
/**
 * At first, checkpoints are this far apart in computing time. The gap grows if saving would take more than
 * `SAVING_SHARE` of the time.
 */
const FIRST_GAP_MS = 100;
const SAVING_SHARE = 0.1;

export class Rewinder {
  /** The furthest step that the run has reached. */
  furthest = 0;
  #checkpoints: RunPoint[] = [];
  #gap = FIRST_GAP_MS;
  #sinceLast = 0;

  /** Takes one step or one bit, and then a checkpoint if one is due. */
  async advance(session: Session, unit: "step" | "stepBit"): Promise<void> {
    const start = performance.now();
    await session[unit]();
    const { step, bits } = session.position;
    const stepped = performance.now();
    this.furthest = Math.max(this.furthest, step);
    this.#sinceLast = step > (this.#checkpoints.at(-1)?.step ?? 0) ? this.#sinceLast + stepped - start : 0;
    if (this.#sinceLast < this.#gap || bits > 0) return;
    this.add(session.save());
    this.#sinceLast = 0;
    this.#gap = Math.max(this.#gap, (performance.now() - stepped) / SAVING_SHARE);
  }

  /** Adds a checkpoint. If there are then too many, every second one is dropped, and later ones come half as often. */
  add(checkpoint: RunPoint): void {
    this.#checkpoints.push(checkpoint);
    const bytes = () => this.#checkpoints.reduce((sum, { saved }) => sum + (saved?.length ?? 0), 0);
    while (this.#checkpoints.length > LIMITS.checkpoints || bytes() > LIMITS.bytes) {
      this.#checkpoints = this.#checkpoints.filter((_, index) => index % 2 === 1);
      this.#gap *= 2;
    }
  }

  /** The latest checkpoint at or before a step. */
  upTo(step: number): RunPoint | undefined {
    return this.#checkpoints.findLast((checkpoint) => checkpoint.step <= step);
  }

  /** Drops the checkpoints from a step on, because an edit at that step has changed the rest of the run. */
  forgetFrom(step: number): void {
    this.#checkpoints = this.#checkpoints.filter((checkpoint) => checkpoint.step < step);
    this.furthest = step;
  }
}
