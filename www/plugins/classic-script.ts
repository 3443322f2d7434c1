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
        transform: { define: { "import.meta": "{}" } },
      },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}
