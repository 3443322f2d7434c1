// Gives Python's worker as text, since its sandbox may load nothing.
import type { Plugin } from "vite";
import { classicScript } from "./classic-script.ts";

export const pythonWorker: Plugin = {
  name: "python-worker",
  resolveId: (id) => (id === "virtual:python-worker" ? "\0python-worker" : null),
  load: async (id) =>
    id === "\0python-worker" ? `export default ${JSON.stringify(await classicScript("python/worker.ts"))};` : null,
};
