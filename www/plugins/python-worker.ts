// Builds Python's worker as one classic script with Pyodide's JavaScript inside it, since its sandbox may load nothing.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Plugin } from "vite";
import { patch } from "../../scripts/lib/patch.mjs";
import { classicScript } from "./classic-script.ts";

const NAME = "pyodide-worker.js";

/** A module of Pyodide's, with some changes, as a function that evaluates it and returns its export. */
function moduleAsFunction(file: string, changes: [RegExp | string, string][]): string {
  const source = readFileSync(createRequire(import.meta.url).resolve(`pyodide/${file}`), "utf8");
  const body = changes.reduce((text, [pattern, replacement]) => patch(text, pattern, replacement, file), source);
  return `function () {"use strict";${body}\n}`;
}

/**
 * Each module makes a small wasm-gc helper, which crashes the tab on some releases of iOS 18 (WebKit bug 293113). Each
 * also has the same helper in JavaScript, for browsers without wasm-gc. That is no slower on our tasks, and a worker
 * cannot tell an iPad from a Mac, so every browser gets it.
 */
async function workerScript(): Promise<string> {
  const loader = moduleAsFunction("pyodide.mjs", [
    [/try\{let (\w+)=await WebAssembly\.compile\(\w+\);return await WebAssembly\.instantiate\(\1\)\}/, "try{}"],
    [/export\{(\w+) as loadPyodide,[^}]*\};[\s\S]*/, "return $1"],
  ]);
  const runtime = moduleAsFunction("pyodide.asm.mjs", [
    ["function getPyEMTrampolinePtr(){", "$&return 0;"],
    [/import\.meta\.url/g, "location.href"],
    [/export default (\w+);\s*$/, "return $1"],
  ]);
  const worker = await classicScript("python/worker.ts");
  return `(function (pyodide) {${worker}\n})({ loader: ${loader}, runtime: ${runtime} });\n`;
}

/** The module `virtual:python-worker` is the script's address. */
export const pythonWorker: Plugin = {
  name: "python-worker",
  resolveId: (id) => (id === "virtual:python-worker" ? "\0python-worker" : null),
  async load(id) {
    if (id !== "\0python-worker") return null;
    if (this.environment.mode === "dev") return `export default "/${NAME}";`;
    const file = this.emitFile({ type: "asset", name: NAME, source: await workerScript() });
    return `export default import.meta.ROLLUP_FILE_URL_${file};`;
  },
  configureServer({ middlewares }) {
    middlewares.use(`/${NAME}`, (_, response, next) => workerScript().then((script) => response.end(script), next));
  },
};
