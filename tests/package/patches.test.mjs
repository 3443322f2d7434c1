// A build step that changes generated or third-party code fails once it has nothing to change.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { build, runnerImport } from "vite";
import { patch } from "../../scripts/lib/patch.mjs";
import { root } from "../../scripts/lib/shell.mjs";

const load = async (name) =>
  (await runnerImport(join(root, "www/plugins", name), { configFile: false, logLevel: "warn" })).module;

test("a patch replaces what matches, however often its pattern is used", () => {
  const call = /ask\(\w*\)/g;
  for (let turn = 0; turn < 2; turn++) assert.equal(patch("ask(a) ask()", call, "[$&]", "a"), "[ask(a)] [ask()]");
  assert.equal(patch("f(x)", "(x)", "(x)", "a text that is already right"), "f(x)");
});

test("a patch that matches nothing names the text and the pattern", () => {
  assert.throws(() => patch("tell()", /ask\(\)/g, "", "core.js"), /core\.js: nothing in it matches \/ask\\\(\\\)\/g/);
  assert.throws(() => patch("<body class>", "<body>", "", "a page"), /a page: nothing in it matches <body>/);
});

test("the site's plugins refuse files that are worded differently", async () => {
  const [{ trimPage, trimWorker }, { oldBrowsers }] = await Promise.all(["trim.ts", "old-browsers.ts"].map(load));
  const fonts = trimPage.find(({ name }) => name === "woff2-only");
  assert.throws(() => fonts.transform("src:url(a),url(b) format(woff)", "katex.min.css"), /katex\.min\.css/);
  assert.throws(() => trimWorker.transform('{ help: "Why." }', "/web/pkg/settings.js"), /settings\.js/);
  assert.throws(() => oldBrowsers.transformIndexHtml.handler("<body class>"), /<body>/);
});

test("a build fails until it has come across all that its plugins change", async (context) => {
  const { required, checkRequired } = await load("required.ts");
  const folder = mkdtempSync(join(tmpdir(), "hidden-bits-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "index.html"), "<p>");
  const bundle = () => build({ root: folder, configFile: false, logLevel: "silent", plugins: [checkRequired] });
  const [foundFonts, foundColours] = ["the fonts", "the colours"].map(required);
  foundFonts();
  await assert.rejects(bundle, /never came across the colours\./);
  foundColours();
  await bundle();
});
