// Plugins that leave out of the bundle what the site never uses, to keep the first demo's download small.
import { type Plugin, parseSync } from "vite";
import { patch } from "../../scripts/lib/patch.mjs";
import { required } from "./required.ts";

const foundFonts = required("KaTeX's style sheet");
const foundSchemes = required("the colour schemes of d3-scale-chromatic");
const foundSettings = required("the package's table of settings in a worker");

/** KaTeX offers each font in three formats, and every supported browser reads the first. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform(code, id) {
    if (!id.includes("katex.min.css")) return null;
    foundFonts();
    return patch(code, /,\s*url\([^)]+\) format\("(woff|truetype)"\)/g, "", id);
  },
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
    if (values.length > 0) foundSchemes();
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
  transform(code, id) {
    if (!id.endsWith("/web/pkg/settings.js")) return null;
    foundSettings();
    return { code: patch(code, /"help": "(?:[^"\\]|\\.)*"/g, '"help": ""', id), map: null };
  },
};
