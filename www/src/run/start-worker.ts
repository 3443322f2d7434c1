// Starts the site's workers. In an embed, the build replaces this module with embed/start-worker.ts.
import type { WorkerLike } from "../protocol/worker-connection.ts";

/** The light worker is a smaller download, and runs only a Hamming Machine on generated data. */
export const startWorker: Record<"light" | "full", () => WorkerLike> = {
  light: () => new Worker(new URL("../worker/light.ts", import.meta.url), { type: "module" }),
  full: () => new Worker(new URL("../worker/full.ts", import.meta.url), { type: "module" }),
};
