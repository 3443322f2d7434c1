import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHROMIUM_FLAGS, ensureBrowser, findChromium } from "./lib/browser.mjs";
import { buildAll } from "./lib/build.mjs";
import { find, root, run } from "./lib/shell.mjs";
import { cargoInstall } from "./lib/toolchain.mjs";

function testInWasm() {
  if (!find("wasm-pack")) cargoInstall("wasm-pack", "0.14.0");
  const capabilities = join(root, "target", "webdriver.json");
  mkdirSync(join(root, "target"), { recursive: true });
  writeFileSync(
    capabilities,
    JSON.stringify({ "goog:chromeOptions": { binary: findChromium(), args: CHROMIUM_FLAGS } }),
  );
  // Without a driver on the path, wasm-pack may fetch one.
  const mode = find("chromedriver") ? "no-install" : "normal";
  run("wasm-pack", ["test", "--headless", "--chrome", "--mode", mode, "web"], {
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
    WASM_BINDGEN_TEST_TIMEOUT: "120",
  });
}

await buildAll();
ensureBrowser();
run("cargo", ["test", "--locked", "--package", "hidden-bits", "--features", "gpu"]);
testInWasm();
const packageTests = readdirSync(join(root, "tests/package")).map((file) => `tests/package/${file}`);
run("node", ["--test", "--test-reporter=spec", ...packageTests]);
run("playwright", ["test", "--config", "tests"]);
