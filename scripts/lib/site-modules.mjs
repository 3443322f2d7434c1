// Loads, under Node, the parts of the site that need no browser: the reader of lessons, and the toys.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

const entry = fileURLToPath(new URL("site-modules-entry.mjs", import.meta.url));

export const site = (await runnerImport(entry, { configFile: false, logLevel: "warn" })).module;
