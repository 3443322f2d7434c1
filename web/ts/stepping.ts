// Running anything that works in steps, with progress and cancellation.
import { known } from "./arguments.js";
import { Handle } from "./runtime.js";

export interface FitOptions<Step> {
  /** Aborting rejects with the signal's reason, between two steps. The fit can carry on later. */
  signal?: AbortSignal;
  /** Called after every step. */
  onProgress?: (step: Step) => void;
}

/** Long work lets the event loop run about this often. */
const MILLISECONDS_BETWEEN_YIELDS = 25;

/** Waits for a turn of the event loop. A timer would do, but hidden tabs slow timers to one a second. */
function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Makes a function that yields to the event loop if it has not done so lately, and otherwise does nothing. */
function occasionalYield(): () => Promise<void> | undefined {
  let last = performance.now();
  const yieldNow = async () => {
    await yieldToEventLoop();
    last = performance.now();
  };
  return () => (performance.now() - last > MILLISECONDS_BETWEEN_YIELDS ? yieldNow() : undefined);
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
  /** Takes the next step. It is harmless once the work has ended. */
  abstract step(): Promise<Step>;

  /** Steps to the end, and returns the last report. */
  async fit(options: FitOptions<Step> = {}): Promise<Step> {
    const { signal, onProgress } = known("fit", options, ["signal", "onProgress"]);
    let last!: Step;
    await repeat(async () => {
      last = await this.step();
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
  async step(): Promise<Step> {
    stepBriefly(this.raw);
    return this.status();
  }

  /** Where the work stands. */
  status(): Step {
    return this.raw.status();
  }
}
