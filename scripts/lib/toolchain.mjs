// Finds the tools that a build needs, and installs those that are missing outside the checkout.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt, cache, fail, find, output, root, run } from "./shell.mjs";

export const WASM = "wasm32-unknown-unknown";
const CONDA_PACKAGES = ["rust=1.96.0", `rust-std-${WASM}=1.96.0`, "wasm-pack=0.14.0", "binaryen=121"];

const fromManifest = (file, pattern) => readFileSync(join(root, file), "utf8").match(pattern)[1];
const oldestRust = fromManifest("Cargo.toml", /rust-version = "1\.(\d+)"/);
const bindgenVersion = fromManifest("web/Cargo.toml", /wasm-bindgen = "=(.+)"/);

function rustWorks() {
  const minor = output("rustc", "--version")?.match(/ 1\.(\d+)/)?.[1];
  const library = output("rustc", "--print", "target-libdir", "--target", WASM);
  return Number(minor) >= Number(oldestRust) && library !== undefined && existsSync(library);
}

function ensureRust() {
  if (rustWorks()) return;
  if (find("rustup")) {
    console.log("Adding Rust's WebAssembly target with rustup.");
    if (attempt("rustup", ["target", "add", WASM]) && rustWorks()) return;
  }
  const conda = ["micromamba", "mamba", "conda"].find((name) => find(name));
  if (conda) {
    const prefix = join(cache, "toolchain");
    console.log(`Installing Rust from conda-forge in ${prefix}.`);
    if (attempt(conda, ["create", "-y", "-p", prefix, "-c", "conda-forge", ...CONDA_PACKAGES]) && rustWorks()) return;
  }
  fail(
    `This needs Rust 1.${oldestRust} or later with the ${WASM} target. ` +
      "Install rustup (https://rustup.rs) or run `rustup update`, then try again.",
  );
}

/** Unoptimised, since these tools build several times faster that way and run quickly enough. */
export function cargoInstall(name, version) {
  const prefix = join(cache, "tools");
  console.log(`Installing ${name} ${version} in ${prefix}. This takes a few minutes, once.`);
  const command = ["install", name, "--version", version, "--debug", "--root", prefix];
  const lean = { CARGO_PROFILE_DEV_DEBUG: "0" };
  // The newest dependencies may need a newer Rust, but a registry may lack the locked ones.
  if (attempt("cargo", [...command, "--locked"], lean)) return;
  console.log("Trying again with the newest dependencies.");
  run("cargo", command, lean);
}

function ensureNodePackages() {
  const changed = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") >= changed("package-lock.json")) return;
  console.log("Installing the npm packages in node_modules.");
  run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
}

export function ensureBuildTools() {
  ensureNodePackages();
  ensureRust();
  if (output("wasm-bindgen", "--version") !== `wasm-bindgen ${bindgenVersion}`) {
    cargoInstall("wasm-bindgen-cli", bindgenVersion);
  }
}
