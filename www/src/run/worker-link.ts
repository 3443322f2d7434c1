// One worker, and the ways in which a call to it can end.
import { type Remote, wrap } from "comlink";
import type { WorkerApi } from "../worker/worker.ts";

/** The worker can no longer be trusted. */
export class Crash extends Error {}

/** The worker was ended on purpose while a call was waiting. */
export class Ended extends Error {}

export class WorkerLink {
  readonly #worker = new Worker(new URL("../worker/worker.ts", import.meta.url), { type: "module" });
  readonly #remote = wrap<WorkerApi>(this.#worker);
  #rejectCall: ((error: Error) => void) | undefined;

  constructor(onCrash: (crash: Crash) => void) {
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      onCrash(new Crash(event.message));
    });
  }

  /** Makes one call at a time. */
  call<T>(request: (remote: Remote<WorkerApi>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#rejectCall = reject;
      // A panic in the core arrives as a WebAssembly.RuntimeError, and leaves its objects unusable.
      request(this.#remote).then(resolve, (error: Error) =>
        reject(error.name === "RuntimeError" ? new Crash(error.message) : error),
      );
    });
  }

  end(): void {
    this.#worker.terminate();
    this.#rejectCall?.(new Ended());
  }
}
