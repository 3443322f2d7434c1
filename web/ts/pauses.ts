// Letting other things run during long work, and stopping it part of the way through.

/** Long work lets the event loop run about this often. */
export const MILLISECONDS_BETWEEN_YIELDS = 25;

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
export function occasionalYield(): () => Promise<void> | undefined {
  let last = performance.now();
  const yieldNow = async () => {
    await yieldToEventLoop();
    last = performance.now();
  };
  return () => (performance.now() - last > MILLISECONDS_BETWEEN_YIELDS ? yieldNow() : undefined);
}

/** The core calls this at each pause in long work. It waits for any promise, and drops the work if that is rejected. */
export interface Gate {
  (): Promise<unknown> | undefined;
  /** Resolves on an abort. Work that waits for something else races it against this, so as to reach the gate. */
  aborted?: Promise<undefined>;
}

/** Runs work that an abort drops. */
export async function abortably<T>(signal: AbortSignal | undefined, work: (gate: Gate) => Promise<T>): Promise<T> {
  const yieldIfDue = occasionalYield();
  signal?.throwIfAborted();
  const gate: Gate = () => (signal?.aborted ? Promise.reject(signal.reason) : yieldIfDue());
  return watching(signal, gate, () => work(gate)).catch((error: unknown) => {
    throw signal?.aborted ? signal.reason : error;
  });
}

/** Lets a gate know of an abort, for as long as some work goes on. */
function watching<T>(signal: AbortSignal | undefined, gate: Gate, work: () => Promise<T>): Promise<T> {
  let onAbort = () => {};
  gate.aborted = new Promise((resolve) => {
    onAbort = () => resolve(undefined);
    signal?.addEventListener("abort", onAbort);
  });
  return work().finally(() => signal?.removeEventListener("abort", onAbort));
}

/** Work that an abort only holds at its next pause, so that a later call can finish it. */
export class Holdable<T> {
  readonly #gate: Gate;
  readonly #result: Promise<T>;
  #waiter: { signal?: AbortSignal; reject(reason: unknown): void } | undefined;
  #hold: { carryOn(value?: unknown): void; drop(): void } | undefined;

  /** `start` must not call the gate before it returns. */
  constructor(start: (gate: Gate) => Promise<T>, onHold: () => void) {
    const yieldIfDue = occasionalYield();
    this.#gate = () => {
      if (!this.#waiter?.signal?.aborted) return yieldIfDue();
      this.#waiter.reject(this.#waiter.signal.reason);
      return new Promise((carryOn, drop) => {
        this.#hold = { carryOn, drop };
        onHold();
      });
    };
    this.#result = start(this.#gate);
  }

  /** Lets the work go on. It gives the result, or rejects with the signal's reason once the work is held again. */
  finish(signal?: AbortSignal): Promise<T> {
    const carryOn = () =>
      new Promise<T>((resolve, reject) => {
        this.#waiter = { signal, reject };
        this.#result.then(resolve, reject);
        this.#hold?.carryOn();
      });
    return watching(signal, this.#gate, carryOn);
  }

  /** Gives up work that is held. */
  drop(): void {
    this.#hold?.drop();
  }
}
