// Running anything that works in steps, with progress and cancellation.
import { known } from "./arguments.js";
import { type Gate, Holdable, MILLISECONDS_BETWEEN_YIELDS, occasionalYield } from "./pauses.js";
import { Handle } from "./runtime.js";

export interface StepOptions {
  /**
   * Aborting rejects with the signal's reason, even within a long step. Everything then stands as it did after the
   * last whole step, and the next `step` or `fit` takes up the unfinished one.
   */
  signal?: AbortSignal;
}

export interface FitOptions<Step> extends StepOptions {
  /** Called after every step. */
  onProgress?: (step: Step) => void;
}

/** Repeats some work until it returns true, letting timers, messages and aborts in meanwhile. */
export async function repeat(work: () => Promise<boolean>, signal?: AbortSignal): Promise<void> {
  const yieldIfDue = occasionalYield();
  do {
    await yieldIfDue();
    signal?.throwIfAborted();
  } while (!(await work()));
}

/** Anything that works in steps, and owns some WebAssembly memory. */
export abstract class Stepper<Raw extends { free(): void }, Step extends { done: boolean }> extends Handle<Raw> {
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** The job that an abort has left unfinished. */
  #held: { name: string; job: Holdable<unknown> } | undefined;

  /** Takes the next step. It is harmless once the work has ended. */
  abstract step(options?: StepOptions): Promise<Step>;

  #dropHeldJob(): void {
    this.#held?.job.drop();
    this.#held = undefined;
  }

  /** @internal Runs jobs one at a time, in the order in which they were asked for. */
  protected enqueue<T>(job: (raw: Raw) => T | Promise<T>): Promise<T> {
    this.#dropHeldJob();
    this.#waiting++;
    const result = this.#queue.then(() => job(this.raw)).finally(() => this.#waiting--);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @internal The same for a job with pauses. If one of this name was aborted just before, it carries on. */
  protected async enqueueLong<T>(
    name: string,
    options: StepOptions | undefined,
    work: (raw: Raw, gate: Gate) => T | Promise<T>,
  ): Promise<T> {
    options?.signal?.throwIfAborted();
    const held = this.#held?.name === name ? (this.#held.job as Holdable<T>) : undefined;
    if (held) this.#held = undefined;
    const job: Holdable<T> =
      held ??
      new Holdable(
        (gate) => this.enqueue((raw) => work(raw, gate)),
        () => {
          this.#held = { name, job };
          // Nothing else may be kept waiting for it.
          if (this.#waiting > 1) this.#dropHeldJob();
        },
      );
    return job.finish(options?.signal);
  }

  /** @internal */
  protected release(): void {
    super.free();
  }

  /** Releases the memory, once the calls already made have finished. */
  override free(): void {
    if (this.#waiting === 0) this.release();
    else {
      this.#dropHeldJob();
      this.#waiting++;
      this.#queue = this.#queue.then(() => this.release()).finally(() => this.#waiting--);
    }
  }

  /** Steps to the end, and returns the last report. */
  async fit(options: FitOptions<Step> = {}): Promise<Step> {
    const { signal, onProgress } = known("fit", options, ["signal", "onProgress"]);
    let last!: Step;
    await repeat(async () => {
      last = await this.step({ signal });
      onProgress?.(last);
      return last.done;
    }, signal);
    return last;
  }

  /** Steps to the end in a `for await` loop. Leaving the loop early only pauses the work. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Step, void> {
    const yieldIfDue = occasionalYield();
    for (let done = false; !done; await yieldIfDue()) {
      const step = await this.step();
      done = step.done;
      yield step;
    }
  }
}

/** Takes the core's steps for a moment, since they are too small to be worth a report each. Returns whether they have ended. */
export function stepBriefly(raw: { step(): boolean }): boolean {
  const deadline = performance.now() + MILLISECONDS_BETWEEN_YIELDS / 2;
  while (!raw.step()) if (performance.now() > deadline) return false;
  return true;
}

/** Work of many fits, all of which the core steps itself. */
export class Study<
  Raw extends { free(): void; step(): boolean; status(): Step },
  Step extends { done: boolean },
> extends Stepper<Raw, Step> {
  /** Works for about a hundredth of a second. The result does not depend on how the work falls into steps. */
  async step(options?: StepOptions): Promise<Step> {
    options?.signal?.throwIfAborted();
    stepBriefly(this.raw);
    return this.status();
  }

  /** Where the work stands. */
  status(): Step {
    return this.raw.status();
  }
}
