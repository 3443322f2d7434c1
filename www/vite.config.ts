import { fileURLToPath } from "node:url";
import katex from "katex";
import { defineConfig, type Plugin } from "vite";

/** The letters that stand for a panel, and so take its colour. */
const ROLES = { data: "xX", latents: "zZs", features: "uUwW", reconstruction: "σf" };

function coloured(typeset: string): string {
  return typeset.replace(/<span class="(mord mathnormal[^"]*)"([^>]*)>(.)</g, (letterSpan, classes, rest, letter) => {
    const role = Object.entries(ROLES).find(([, letters]) => letters.includes(letter));
    return role ? `<span class="${classes} of-${role[0]}"${rest}>${letter}<` : letterSpan;
  });
}

/** Typesets each tex`…` literal, so that the site ships no formula renderer. */
const typeset: Plugin = {
  name: "typeset",
  enforce: "pre",
  transform(code, id) {
    if (!id.includes("/src/text/")) return null;
    const render = (_: string, source: string) =>
      JSON.stringify(coloured(katex.renderToString(source, { strict: "error" })));
    return { code: code.replace(/\btex`([^`]*)`/g, render), map: null };
  },
};

/** KaTeX offers each font in three formats. Every supported browser reads the first. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: (code, id) =>
    id.includes("katex.min.css") ? code.replace(/,\s*url\([^)]+\) format\("(woff|truetype)"\)/g, "") : null,
};

/** The first demos' worker gets the light core, whose script lacks what they never call. */
function lightCore(): Plugin {
  let isLight = false;
  return {
    name: "light-core",
    enforce: "pre",
    buildStart({ input }) {
      isLight = String(Object.values(input)).endsWith("light.ts");
    },
    resolveId: (source) =>
      isLight && source === "../pkg/core.js" ? fileURLToPath(new URL("../web/light/core.js", import.meta.url)) : null,
    onLog: (_level, { code }) => !(isLight && code === "IMPORT_IS_UNDEFINED"),
  };
}

export default defineConfig({
  base: "./",
  plugins: [typeset, woff2Only],
  build: { assetsInlineLimit: 0, target: "es2022" },
  worker: { format: "es", plugins: () => [lightCore()] },
});
