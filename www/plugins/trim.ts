// Plugins that leave out of the bundle what the site never uses, to keep the first demo's download small.
import { type Plugin, parseSync } from "vite";

/** KaTeX offers each font in three formats, and every supported browser reads the first. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: (code, id) =>
    id.includes("katex.min.css") ? code.replace(/,\s*url\([^)]+\) format\("(woff|truetype)"\)/g, "") : null,
};

/**
 * d3-scale-chromatic builds dozens of colour schemes as it loads, and the bundler cannot tell that this has no side
 * effects. Marking each of its top-level variables as pure lets the bundler keep only the schemes in use.
 */
const usedColourSchemesOnly: Plugin = {
  name: "used-colour-schemes-only",
  transform(code, id) {
    if (!/\/d3-scale-chromatic\/.*\.m?js$/.test(id)) return null;
    const values = parseSync(id, code)
      .program.body.flatMap((statement) => (statement.type === "VariableDeclaration" ? statement.declarations : []))
      .flatMap(({ init }) => (init?.type === "CallExpression" ? [init] : []));
    // Working from the end leaves the earlier positions valid.
    const marked = values.reduceRight(
      (text, { start, end }) =>
        `${text.slice(0, start)}/* @__PURE__ */ (() => ${text.slice(start, end)})()${text.slice(end)}`,
      code,
    );
    return { code: marked, map: null };
  },
};

export const trimPage = [woff2Only, usedColourSchemesOnly];

/** A worker reads the defaults in the package's table of settings, but never shows their help. */
export const trimWorker: Plugin = {
  name: "no-help-in-workers",
  transform: (code, id) =>
    id.endsWith("/web/pkg/settings.js")
      ? { code: code.replace(/"help": "(?:[^"\\]|\\.)*"/g, '"help": ""'), map: null }
      : null,
};
