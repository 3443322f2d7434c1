// Running anything that works in steps, with progress and cancellation.

export interface FitOptions<Step> {
  /** Aborting rejects with the signal's reason, between two steps. The fit can carry on later. */
  signal?: AbortSignal;
  /** Called after every step. */
  onProgress?: (step: Step) => void;
}

const MILLISECONDS_BETWEEN_BREATHS = 25;

/** Waits for a turn of the event loop. A timer would do, but hidden tabs slow timers to one a second. */
function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Repeats some work until it returns true, letting timers, messages and aborts in meanwhile. */
export async function repeat(work: () => Promise<boolean>, signal?: AbortSignal): Promise<void> {
  let lastBreath = performance.now();
  do {
    if (performance.now() - lastBreath > MILLISECONDS_BETWEEN_BREATHS) {
      await breathe();
      lastBreath = performance.now();
    }
    signal?.throwIfAborted();
  } while (!(await work()));
}

/** Steps to the end, and returns the last report. */
export async function stepToEnd<Step extends { done: boolean }>(
  stepper: { step(): Promise<Step> },
  { signal, onProgress }: FitOptions<Step> = {},
): Promise<Step> {
  let last!: Step;
  await repeat(async () => {
    last = await stepper.step();
    onProgress?.(last);
    return last.done;
  }, signal);
  return last;
}
