// The worker of one run. It is started when first needed, and started again after it has been ended.
import type { Remote } from "comlink";
import type { WorkerApi } from "../protocol/worker-api.ts";
import { Cancelled, WorkerConnection, WorkerCrash, type WorkerLike } from "../protocol/worker-connection.ts";

export type WorkerRequest<T> = (worker: Remote<WorkerApi>) => Promise<T>;

export class RunWorker {
  /** Whether the worker has a run. A new one has none until it has answered with a snapshot. */
  holdsRun = false;
  readonly #start: () => WorkerLike;
  readonly #onCrash: (crash: WorkerCrash) => void;
  readonly #queue: { send(): Promise<void>; cancel(error: Error): void }[] = [];
  #connection: WorkerConnection<WorkerApi> | undefined;

  constructor(start: () => WorkerLike, onCrash: (crash: WorkerCrash) => void) {
    this.#start = start;
    this.#onCrash = onCrash;
  }

  /** Sends a request at once. */
  call<T>(request: WorkerRequest<T>): Promise<T> {
    this.#connection ??= new WorkerConnection(this.#start(), this.#onCrash);
    return this.#connection.call(request);
  }

  /** Holds a request until `sendQueued` reaches it. */
  enqueue<T>(request: WorkerRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const send = () =>
        this.call(request).then(resolve, (error) => {
          reject(error);
          // An ordinary error concerns only the caller, but a crash ends the run as well.
          if (error instanceof WorkerCrash) throw error;
        });
      this.#queue.push({ send, cancel: reject });
    });
  }

  /** Sends the oldest queued request. If there is none, it returns nothing. */
  sendQueued(): Promise<void> | undefined {
    return this.#queue.shift()?.send();
  }

  cancelQueued(): void {
    for (const { cancel } of this.#queue.splice(0)) cancel(new Cancelled());
  }

  end(): void {
    this.#connection?.end();
    this.#connection = undefined;
    this.holdsRun = false;
  }
}
