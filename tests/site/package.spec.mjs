// Browsers save the same bytes as Node, which tests/package/native.test.mjs compares with the native crate.
import { fileURLToPath } from "node:url";
import { root } from "../../scripts/lib/shell.mjs";
import { CSV, fitAll, fitInNode, RUNS } from "../same-runs.mjs";
import { fromFolder } from "../serve.mjs";
import { browsers, evaluateIn } from "./other-browsers.mjs";
import { expect, RELEASE, test } from "./support.mjs";

const sourceFor = (entry) => `import("${entry}").then((api) => (${fitAll})(api, ...${JSON.stringify([RUNS, CSV])}))`;

test("Chromium gives Node's runs, from the unbundled package, in a page and in a worker", async ({ page, context }) => {
  await context.route("**/web/**", (route) => {
    const path = route
      .request()
      .url()
      .replace(/.*\/web\//, "../../web/");
    return route.fulfill({ path: fileURLToPath(new URL(path, import.meta.url)) });
  });
  await page.goto("./");
  const source = sourceFor(new URL("web/dist/index.js", page.url()));
  const inNode = await fitInNode();
  expect(await page.evaluate(source)).toEqual(inNode);

  const inWorker = await page.evaluate((source) => {
    const script = new Blob([`${source}.then(postMessage)`], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(script), { type: "module" });
    return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
  }, source);
  expect(inWorker).toEqual(inNode);
});

for (const [name, browser] of Object.entries(browsers)) {
  test(`${name} gives Node's runs`, RELEASE, async () => {
    test.skip(!browser.path, `${name} is not installed`);
    expect(await evaluateIn(browser, sourceFor("/dist/index.js"), { read: fromFolder(`${root}/web`) })).toEqual(
      await fitInNode(),
    );
  });
}
