// Bundles part of the site as a single classic script, for places that cannot load modules.
import { fileURLToPath } from "node:url";
import { build, type InlineConfig, normalizePath, type Rolldown } from "vite";

export const source = (path: string) => normalizePath(fileURLToPath(new URL(`../src/${path}`, import.meta.url)));

/** Assets are named by their content, so the script refers to the same files as the rest of the site does. */
export async function classicScript(entry: string, config: InlineConfig = {}): Promise<string> {
  const { output } = (await build({
    ...config,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    experimental: { renderBuiltUrl: (path) => ({ runtime: JSON.stringify(path) }) },
    build: {
      write: false,
      assetsInlineLimit: config.build?.assetsInlineLimit ?? 0,
      modulePreload: false,
      target: "es2022",
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      rolldownOptions: {
        input: source(entry),
        output: { format: "iife" },
        // Modules use `import.meta` to find the core and further chunks. A classic script has no `import.meta`, and
        // needs none: it is a single chunk, and its core is handed to it.
        transform: { define: { "import.meta.url": "undefined", "import.meta.resolve": "undefined" } },
      },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}
