// Runs the named suites, or the usual four: npm test -- [crate wasm package site release] [--lint]
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ensureTestPrograms, findFirefox } from "./lib/browser.mjs";
import { buildAll } from "./lib/build.mjs";
import { announce, fail, root, run, runQuietly } from "./lib/shell.mjs";
import { ensureRust } from "./lib/toolchain.mjs";
import { wasmPackTest } from "./lib/wasm-pack.mjs";

/** Each suite, and the programs that it needs. */
const SUITES = {
  crate: ["vulkan"],
  wasm: ["chromium", "chromedriver"],
  package: [],
  site: ["chromium"],
  release: ["chromium", "firefox", "webkit"],
};

/** `test` resolves to what Cargo's tests print. */
async function countTests(title, test) {
  announce(`Compiling and running ${title}.`);
  const printed = await test();
  const passed = [...printed.matchAll(/^test result: ok\. (\d+) passed/gm)].reduce((sum, [, n]) => sum + Number(n), 0);
  if (passed === 0) fail(`${printed}\nNone of ${title} ran.`);
  announce(`All ${passed} of ${title} passed.`);
}

const testCrate = () =>
  countTests("the crate's tests", () =>
    runQuietly("cargo", [
      "test",
      "--locked",
      "--package",
      "hidden-bits",
      "--package",
      "hidden-bits-files",
      "--features",
      "hidden-bits/gpu",
    ]),
  );

const testInWasm = (browser) => countTests(`the wasm tests in ${browser}`, () => wasmPackTest(browser));

async function lint() {
  announce("Linting.");
  await runQuietly(process.execPath, ["scripts/lint.mjs"]);
  announce("The lints passed.");
}

const words = process.argv.slice(2);
const named = words.filter((word) => word !== "--lint");
const suites = named.length > 0 ? named : ["crate", "wasm", "package", "site"];
for (const suite of suites) {
  if (!Object.hasOwn(SUITES, suite))
    fail(`There is no suite "${suite}". Use any of: ${Object.keys(SUITES).join(", ")}.`);
}
ensureTestPrograms(suites.flatMap((suite) => SUITES[suite]));
ensureRust();

// Much of compiling is done on one thread, so two queues of it keep two cores busy.
async function buildAndLint() {
  if (suites.some((suite) => suite !== "crate" && suite !== "wasm")) await buildAll();
  if (words.includes("--lint")) await lint();
}
async function testRust() {
  if (suites.includes("crate")) await testCrate();
  if (suites.includes("wasm")) await testInWasm("Chrome");
  if (suites.includes("release")) {
    if (findFirefox()) await testInWasm("Firefox");
    else announce("There is no Firefox, so the wasm tests in it are skipped.");
  }
}
await Promise.all([buildAndLint(), testRust()]);

for (const suite of suites.filter((suite) => suite === "package" || suite === "release")) {
  const files = readdirSync(join(root, "tests", suite)).filter((file) => file.endsWith(".test.mjs"));
  run("node", [
    "--test",
    `--test-concurrency=${availableParallelism()}`,
    "--test-reporter=spec",
    ...files.map((file) => `tests/${suite}/${file}`),
  ]);
}
const projects = suites.filter((suite) => suite === "site" || suite === "release");
if (projects.length > 0) run("playwright", ["test", "--config", "tests", "--project", ...projects]);
announce("Everything passed.");
