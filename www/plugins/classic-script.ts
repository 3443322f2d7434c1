import { fileURLToPath } from "node:url";
import { build, type InlineConfig, normalizePath, type Rolldown } from "vite";

export const source = (path: string) => normalizePath(fileURLToPath(new URL(`../src/${path}`, import.meta.url)));

/** Bundles an entry as one classic script. Its assets are named by content, so they are the site's own. */
export async function classicScript(entry: string, config: InlineConfig = {}): Promise<string> {
  const { output } = (await build({
    ...config,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    experimental: { renderBuiltUrl: (path) => ({ runtime: JSON.stringify(path) }) },
    build: {
      write: false,
      assetsInlineLimit: 0,
      modulePreload: false,
      target: "es2022",
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      rolldownOptions: {
        input: source(entry),
        output: { format: "iife" },
        // These serve to find a core and further chunks, but an embed is one chunk and is handed its core.
        transform: { define: { "import.meta.url": "undefined", "import.meta.resolve": "undefined" } },
      },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}
