// Typesets formulas with KaTeX while the site is being built.
import katex from "katex";
import type { Plugin } from "vite";
import { source } from "./classic-script.ts";

/** The letters that stand for a panel, and so take its colour. */
const ROLES = { data: "xX", latents: "zZs", features: "uUwW", reconstruction: "σf" };

function coloured(typeset: string): string {
  return typeset.replace(/<span class="(mord mathnormal[^"]*)"([^>]*)>(.)</g, (letterSpan, classes, rest, letter) => {
    const role = Object.entries(ROLES).find(([, letters]) => letters.includes(letter));
    return role ? `<span class="${classes} of-${role[0]}"${rest}>${letter}<` : letterSpan;
  });
}

const LITERAL = /\btex`([^`]*)`/g;
const render = (formula: string) => coloured(katex.renderToString(formula, { strict: "error" }));

/** Typesets each tex`…` literal, so that the site ships no formula renderer. */
export const typeset: Plugin = {
  name: "typeset",
  enforce: "pre",
  transform: (code, id) =>
    id.startsWith(source("")) && id.endsWith(".ts")
      ? { code: code.replace(LITERAL, (_, formula) => JSON.stringify(render(formula))), map: null }
      : null,
  transformIndexHtml: (page) => page.replace(LITERAL, (_, formula) => render(formula)),
};
