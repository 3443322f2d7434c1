import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

/** The first demos' worker gets the light core, whose script lacks what they never call. */
export function lightCore(): Plugin {
  let isLight = false;
  return {
    name: "light-core",
    enforce: "pre",
    buildStart({ input }) {
      isLight = String(Object.values(input)).endsWith("light.ts");
    },
    resolveId: (source) =>
      isLight && source === "../pkg/core.js"
        ? fileURLToPath(new URL("../../web/light/core.js", import.meta.url))
        : null,
    onLog: (_level, { code }) => !(isLight && code === "IMPORT_IS_UNDEFINED"),
  };
}
