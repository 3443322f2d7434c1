// An embed has embed/workers.ts in place of this.
import type { WorkerLike } from "../protocol/worker-connection.ts";

/** Starts a worker. The light one is a smaller download, and runs only a Hamming Machine on generated data. */
export const startWorker: Record<"light" | "full", () => WorkerLike> = {
  light: () => new Worker(new URL("../worker/light.ts", import.meta.url), { type: "module" }),
  full: () => new Worker(new URL("../worker/full.ts", import.meta.url), { type: "module" }),
};
