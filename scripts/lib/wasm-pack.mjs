// Runs web/tests in a browser with wasm-pack. Tools that are missing are installed in the cache, from package registries.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { findChromedriver } from "./browser.mjs";
import { announce, cache, executable, fail, find, output, root, runQuietly } from "./shell.mjs";
import { BINDGEN, bindgenVersion, condaCreate } from "./toolchain.mjs";

const toolFolder = (name, version) => join(cache, "tools", `${name}-${version}`);

/** On Windows, conda puts programs under Library. */
const installedIn = (folder, name) =>
  ["bin", "Library/bin"].map((bin) => join(folder, bin, executable(name))).find(existsSync);

/** Optimising these programs would take far longer than it would ever save. */
const cargoInstall = (folder, ...what) =>
  runQuietly("cargo", ["install", "--locked", "--debug", "--root", folder, ...what], { CARGO_PROFILE_DEV_DEBUG: "0" });

/** The path of a program that both conda-forge and crates.io have under this name. */
async function ensureProgram(name, version) {
  const folder = toolFolder(name, version);
  const found = () => find(name) ?? installedIn(folder, name);
  if (!found()) condaCreate(name, folder, [`${name}=${version}`]);
  if (!found()) {
    announce(`Compiling ${name} in ${folder}. This is done once.`);
    await cargoInstall(folder, `${name}@${version}`);
  }
  return found();
}

/** wasm-pack takes the runner from beside a wasm-bindgen of the right version, and would otherwise ask GitHub. */
async function ensureRunnerFolder() {
  const version = bindgenVersion();
  const folder = toolFolder("wasm-bindgen", version);
  const isWhole = (path) =>
    path &&
    output(path, "--version")?.split(" ")[1] === version &&
    existsSync(join(dirname(path), executable("wasm-bindgen-test-runner")));
  const found = () => [find("wasm-bindgen"), installedIn(folder, "wasm-bindgen")].find(isWhole);
  if (!found()) {
    announce(`Compiling wasm-bindgen's test runner in ${folder}. This is done once.`);
    await cargoInstall(folder, "--path", BINDGEN.source, "--target-dir", BINDGEN.target, "--features", "test-runner");
  }
  return dirname(found());
}

const BROWSERS = {
  Chrome: {
    flags: async () => ["--chrome", "--chromedriver", findChromedriver()],
    options: "goog:chromeOptions",
    binary: process.env.CHROME,
  },
  Firefox: {
    flags: async () => [
      "--firefox",
      "--geckodriver",
      process.env.GECKODRIVER ?? (await ensureProgram("geckodriver", "0.37.1")),
    ],
    options: "moz:firefoxOptions",
    binary: process.env.FIREFOX,
  },
};

/** A driver finds its browser by itself. One that the user names is added to a copy of web/webdriver.json. */
function capabilitiesFile({ options, binary }) {
  if (!binary) return undefined;
  const capabilities = JSON.parse(readFileSync(join(root, "web/webdriver.json"), "utf8"));
  capabilities[options].binary = binary;
  const copy = join(root, "target", "webdriver.json");
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, JSON.stringify(capabilities));
  return copy;
}

/** `name` is "Chrome" or "Firefox". Returns what the tests print. */
export async function wasmPackTest(name) {
  const browser = BROWSERS[name];
  // Later versions need a newer Rust than this project does.
  const wasmPack = await ensureProgram("wasm-pack", "0.14.0");
  const flags = ["--mode", "no-install", "--headless", ...(await browser.flags())];
  const printed = await runQuietly(wasmPack, ["test", ...flags, "web", "--locked", "--profile", "wasm-test"], {
    PATH: [await ensureRunnerFolder(), process.env.PATH].join(delimiter),
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilitiesFile(browser),
    // The runner would prefer this to the driver that wasm-pack names.
    GECKODRIVER: undefined,
  });
  // Only Chrome's run uses the GPU, so no other browser may stand in for it.
  if (!printed.includes(`Running headless tests in ${name}`)) fail(`${printed}\nThe tests did not run in ${name}.`);
  return printed;
}
