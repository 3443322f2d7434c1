/** Starts a worker. The light one is a smaller download, and runs only a Hamming Machine on generated data. */
export const startWorker = {
  light: () => new Worker(new URL("../worker/light.ts", import.meta.url), { type: "module" }),
  full: () => new Worker(new URL("../worker/full.ts", import.meta.url), { type: "module" }),
};
