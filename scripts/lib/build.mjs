// Builds the two cores, the package and the site.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeSettingsModule } from "./settings-module.mjs";
import { announce, output, root, runQuietly } from "./shell.mjs";
import { ensureBindgen, ensureNodePackages, ensureRust, WASM } from "./toolchain.mjs";

const FULL = { name: "full", folder: "web/pkg", profile: "release", features: [] };
/** A profile of its own keeps either core from making Cargo build the other again. */
const LIGHT = { name: "light", folder: "web/light", profile: "light", features: ["--no-default-features"] };

/** The one in the lock file is always used, since older ones, such as Debian 12's, cannot read the core. */
const WASM_OPT = "node_modules/binaryen/bin/wasm-opt";
/** What decides a core's files, apart from the module that Cargo made. */
const RECIPE = ["scripts/lib/build.mjs", "scripts/bindgen/src/bin/bindgen.rs", "package-lock.json"];

/** Returns the path of the module. */
async function compile({ name, profile, features }) {
  announce(`Compiling the ${name} core to WebAssembly.`);
  const what = ["--package", "hidden-bits-web", "--target", WASM, "--profile", profile, ...features];
  await runQuietly("cargo", ["build", "--locked", ...what]);
  const target = JSON.parse(output("cargo", "metadata", "--format-version", "1", "--no-deps")).target_directory;
  return join(target, WASM, profile, "hidden_bits_web.wasm");
}

const digest = (files) =>
  files.reduce((hash, file) => hash.update(existsSync(file) ? readFileSync(file) : ""), createHash("sha256")).digest();

/** Writes a core's folder, unless it was last written from the same module in the same way. */
async function bind({ name, folder }, module, bindgen) {
  const [wasm, types] = ["core_bg.wasm", "core.d.ts"].map((file) => join(root, folder, file));
  const stamp = join(root, "target", `${name}-core.sha256`);
  const state = () => digest([module, wasm, ...RECIPE.map((file) => join(root, file))]);
  if (existsSync(stamp) && state().equals(readFileSync(stamp))) return;

  announce(`Writing the ${name} core's JavaScript bindings, and shrinking it with wasm-opt.`);
  rmSync(join(root, folder), { recursive: true, force: true });
  await runQuietly(bindgen, [module, folder]);
  // Higher levels take twice as long, and their output is larger once gzipped.
  await runQuietly(process.execPath, [WASM_OPT, "-O1", wasm, "-o", wasm]);
  // The types mention Symbol.dispose, which a user's own target may not know.
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, state());
}

/** Resolves to the path of wasm-bindgen, once all that `bind` needs is installed. */
async function bindingTools() {
  const [bindgen] = await Promise.all([ensureBindgen(), ensureNodePackages()]);
  return bindgen;
}

async function buildCore(core, tools) {
  await bind(core, await compile(core), await tools);
}

async function buildPackageWith(tools) {
  await buildCore(FULL, tools);
  announce("Compiling the package's TypeScript.");
  rmSync(join(root, "web/dist"), { recursive: true, force: true });
  await writeSettingsModule();
  await runQuietly("tsc", ["--project", "web"]);
}

export async function buildPackage() {
  ensureRust();
  await buildPackageWith(bindingTools());
}

export async function buildAll() {
  ensureRust();
  const tools = bindingTools();
  // The full core takes longest and ends on one thread, so the rest is done in turn beside it.
  await Promise.all([buildPackageWith(tools), tools.then(() => buildCore(LIGHT, tools))]);
  announce("Bundling the site.");
  await runQuietly("vite", ["build", "www"]);
  announce("The package is in web/dist, and the site is in www/dist.");
}
