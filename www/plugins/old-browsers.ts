// Puts the notice for old browsers into each page.
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { patch } from "../../scripts/lib/patch.mjs";
import { OLD_BROWSER_NOTICE } from "../src/util/old-browsers.ts";

const withNotice = (page: string) => patch(page, "<body>", `<body>\n${OLD_BROWSER_NOTICE}`, "a page of the site");

export const oldBrowsers: Plugin = {
  name: "old-browsers",
  transformIndexHtml: { order: "post", handler: withNotice },
  // The frame's page loads only the element's script, so there is nothing in it to bundle.
  generateBundle() {
    const source = withNotice(readFileSync(new URL("../embed.html", import.meta.url), "utf8"));
    this.emitFile({ type: "asset", fileName: "embed.html", source });
  },
};
