// Swaps the full core for the light one when the light worker is being bundled.
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { required } from "./required.ts";

const foundCore = required("the light worker's import of the core");

/**
 * The light core lacks exports that the package's wrapper imports but the light worker never calls, so the warnings
 * about those are silenced.
 */
export function lightCore(): Plugin {
  let isLight = false;
  return {
    name: "light-core",
    enforce: "pre",
    buildStart({ input }) {
      isLight = String(Object.values(input)).endsWith("light.ts");
    },
    resolveId(source) {
      if (!isLight || source !== "../pkg/core.js") return null;
      foundCore();
      return fileURLToPath(new URL("../../web/light/core.js", import.meta.url));
    },
    onLog: (_level, { code }) => !(isLight && code === "IMPORT_IS_UNDEFINED"),
  };
}
