// A connection to one worker. Unlike a bare Comlink proxy, it rejects its waiting calls when the worker is ended.
import { type Endpoint, type Remote, wrap } from "comlink";

/** A worker or, in an embed, a message port that stands in for one. */
export type WorkerLike = Endpoint & Pick<Worker, "terminate">;

/** The worker threw an uncaught error or the core panicked, so the worker must be replaced. */
export class WorkerCrash extends Error {}

/** The call was given up on purpose, because its worker was ended or its run was replaced. */
export class Cancelled extends Error {}

export class WorkerConnection<Api> {
  readonly #worker: WorkerLike;
  readonly #remote: Remote<Api>;
  readonly #waiting = new Set<(error: Error) => void>();

  constructor(worker: WorkerLike, onCrash: (crash: WorkerCrash) => void) {
    this.#worker = worker;
    this.#remote = wrap(worker);
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      onCrash(new WorkerCrash((event as ErrorEvent).message));
    });
  }

  call<T>(request: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      // A panic in the core arrives as a WebAssembly.RuntimeError, and leaves its objects unusable.
      request(this.#remote)
        .then(resolve, (error: Error) => reject(error.name === "RuntimeError" ? new WorkerCrash(error.message) : error))
        .finally(() => this.#waiting.delete(reject));
    });
  }

  end(): void {
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(new Cancelled());
  }
}
