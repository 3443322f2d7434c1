// Finds the tools that a build needs, and installs those that are missing outside the checkout.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { announce, attempt, cache, fail, find, output, root, runQuietly } from "./shell.mjs";

export const WASM = "wasm32-unknown-unknown";
const CONDA_PACKAGES = ["rust=1.96.0", `rust-std-${WASM}=1.96.0`];
const BINDGEN_MANIFEST = "scripts/bindgen/Cargo.toml";

const fromManifest = (file, pattern) => readFileSync(join(root, file), "utf8").match(pattern)[1];
const oldestRust = fromManifest("Cargo.toml", /rust-version = "1\.(\d+)"/);

function rustWorks() {
  const minor = output("rustc", "--version")?.match(/ 1\.(\d+)/)?.[1];
  const library = output("rustc", "--print", "target-libdir", "--target", WASM);
  return Number(minor) >= Number(oldestRust) && library !== undefined && existsSync(library);
}

export function ensureRust() {
  if (rustWorks()) return;
  if (find("rustup")) {
    announce("Adding Rust's WebAssembly target with rustup.");
    if (attempt("rustup", ["--quiet", "target", "add", WASM]) && rustWorks()) return;
  }
  const conda = ["micromamba", "mamba", "conda"].find((name) => find(name));
  if (conda) {
    const prefix = join(cache, "toolchain");
    announce(`Installing Rust from conda-forge in ${prefix}.`);
    const create = ["create", "--quiet", "-y", "-p", prefix, "-c", "conda-forge", ...CONDA_PACKAGES];
    if (attempt(conda, create) && rustWorks()) return;
  }
  fail(
    `This needs Rust 1.${oldestRust} or later with the ${WASM} target. ` +
      "Install rustup (https://rustup.rs) or run `rustup update`, then try again.",
  );
}

export async function ensureNodePackages() {
  const changed = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") >= changed("package-lock.json")) return;
  announce("Installing the npm packages in node_modules.");
  await runQuietly("npm", ["ci", "--include=dev", "--ignore-scripts"]);
}

/** Compiles a program of scripts/bindgen, and returns its path. */
async function bindgenProgram(name, title, ...features) {
  const wanted = fromManifest("web/Cargo.toml", /wasm-bindgen = "=(.+)"/);
  if (fromManifest(BINDGEN_MANIFEST, /wasm-bindgen-cli-support = "=(.+)"/) !== wanted)
    fail(`web/Cargo.toml has wasm-bindgen ${wanted}. Give ${BINDGEN_MANIFEST} the same version.`);
  const folder = join(cache, "bindgen");
  const path = join(folder, "debug", process.platform === "win32" ? `${name}.exe` : name);
  if (!existsSync(path)) announce(`Compiling ${title} in ${folder}. This is done once.`);
  const place = ["--manifest-path", BINDGEN_MANIFEST, "--target-dir", folder];
  await runQuietly("cargo", ["build", "--locked", ...place, "--bin", name, ...features]);
  return path;
}

export const ensureBindgen = () => bindgenProgram("bindgen", "wasm-bindgen");
export const ensureTestRunner = () =>
  bindgenProgram("test-runner", "wasm-bindgen's test runner", "--features", "test-runner");
