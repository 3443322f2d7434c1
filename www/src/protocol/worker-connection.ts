// One worker, and the ways in which a call to it can end.
import { type Endpoint, type Remote, wrap } from "comlink";

/** A worker, or the port to an embed's engine. */
export type WorkerLike = Endpoint & Pick<Worker, "terminate">;

/** The worker can no longer be trusted. */
export class WorkerCrash extends Error {}

/** The worker was ended on purpose while a call was waiting. */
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
