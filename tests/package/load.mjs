// Loads one of the site's modules under Node.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

export const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

export const load = async (file, plugins) =>
  (await runnerImport(pathOf(file), { configFile: false, logLevel: "warn", root: pathOf(""), plugins })).module;
