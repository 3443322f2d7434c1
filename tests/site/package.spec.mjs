import { fileURLToPath } from "node:url";
import * as api from "hidden-bits";
import { expect, test } from "./support.mjs";

async function fitAll({ init, Dataset, Hamming, Hfm, Rbm }) {
  await init();
  const data = Dataset.synthetic({ rows: 60 }).data.flipped(0.1);
  const models = [new Hamming(data, { patience: 5 }), new Hfm(data, { features: 3 }), new Rbm(data)];
  await Promise.all(models.map((model) => model.fit()));
  return models.map((model) => model.reconstruction().join());
}

test("the package, unbundled, gives the same runs in a page and in a worker as in Node", async ({ page, context }) => {
  await context.route("**/web/**", (route) => {
    const path = route
      .request()
      .url()
      .replace(/.*\/web\//, "../../web/");
    return route.fulfill({ path: fileURLToPath(new URL(path, import.meta.url)) });
  });
  await page.goto("./");
  const source = `import(${JSON.stringify(new URL("web/dist/index.js", page.url()))}).then(${fitAll})`;
  const inNode = await fitAll(api);
  expect(await page.evaluate(source)).toEqual(inNode);

  const inWorker = await page.evaluate((source) => {
    const script = new Blob([`${source}.then(postMessage)`], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(script), { type: "module" });
    return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
  }, source);
  expect(inWorker).toEqual(inNode);
});
