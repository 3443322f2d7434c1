// A seed gives the same run, to the last bit of the saved model, wherever the core runs.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as api from "hidden-bits";
import { root } from "../../scripts/lib/shell.mjs";
import { fromFolder } from "../serve.mjs";
import { browsers, evaluateIn } from "./other-browsers.mjs";
import { expect, test } from "./support.mjs";

const QUICK = { patience: 5, samples: 10, reheats: 1, seed: 7 };
const RUNS = [
  ["Hamming", { ...QUICK, codePrior: "binomial" }],
  ["Hamming", { ...QUICK, kind: "signed", scheme: "tempering", upperCodes: [3] }],
  ["Hamming", { ...QUICK, kind: "sparse", scheme: "joint", latentPrior: "hfm", codes: 5 }],
  ["Hamming", { ...QUICK, scheme: "reheating", sampler: "gibbs", codePrior: "step-exp" }],
  ["Hfm", { features: 7, exactLimit: 5, backend: "cpu" }],
  ["Hfm", { features: 4, method: "soft", growth: "paper" }],
  ["Hfm", { features: 20, method: "all-at-once", block: 32, rounds: 5, seed: 7 }],
  ["Rbm", { training: "pcd", features: 5, growEvery: 1, seed: 7 }],
];

async function fitAll(api, runs, csv) {
  await api.init();
  const [data, digests] = [api.Dataset.parse(new TextEncoder().encode(csv)), []];
  for (const [name, options] of runs) {
    const model = new api[name](data, options);
    await model.fit();
    digests.push([...new Uint8Array(await crypto.subtle.digest("SHA-256", model.save()))].join());
  }
  return digests;
}

let csv;
let native;
const sourceFor = (entry) => `import("${entry}").then((api) => (${fitAll})(api, ...${JSON.stringify([RUNS, csv])}))`;

test.beforeAll(async () => {
  await api.init();
  const data = api.Dataset.synthetic({ rows: 70 }).data.flipped(0.1).hidden(0.02);
  csv = api.toCsv(
    data.values(),
    Array.from({ length: data.columns }, (_, column) => `pixel ${column}`),
  );
  const [input, output] = ["data.csv", "model"].map((name) => test.info().outputPath(name));
  writeFileSync(input, csv);
  native = RUNS.map(([name, options]) => {
    const pairs = Object.entries(options).map((pair) => pair.join("="));
    const example = ["run", "--quiet", "--package", "hidden-bits", "--features", "gpu", "--example", "fit"];
    execFileSync("cargo", [...example, "--", input, output, name.toLowerCase(), ...pairs], { cwd: root });
    return [...createHash("sha256").update(readFileSync(output)).digest()].join();
  });
  expect(new Set(native).size).toBe(RUNS.length);
});

test("Node gives the native runs", async () => {
  expect(await fitAll(api, RUNS, csv)).toEqual(native);
});

test("Chromium gives the native runs, from the unbundled package, in a page and in a worker", async ({
  page,
  context,
}) => {
  await context.route("**/web/**", (route) => {
    const path = route
      .request()
      .url()
      .replace(/.*\/web\//, "../../web/");
    return route.fulfill({ path: fileURLToPath(new URL(path, import.meta.url)) });
  });
  await page.goto("./");
  const source = sourceFor(new URL("web/dist/index.js", page.url()));
  expect(await page.evaluate(source)).toEqual(native);

  const inWorker = await page.evaluate((source) => {
    const script = new Blob([`${source}.then(postMessage)`], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(script), { type: "module" });
    return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
  }, source);
  expect(inWorker).toEqual(native);
});

for (const [name, browser] of Object.entries(browsers)) {
  test(`${name} gives the native runs`, async () => {
    test.skip(!browser.path, `${name} is not installed`);
    expect(await evaluateIn(browser, sourceFor("/dist/index.js"), { read: fromFolder(`${root}/web`) })).toEqual(native);
  });
}
