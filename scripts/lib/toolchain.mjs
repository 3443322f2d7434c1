// Finds the tools that a build needs, and installs those that are missing outside the checkout.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { announce, attempt, cache, executable, fail, find, output, root, runQuietly } from "./shell.mjs";

export const WASM = "wasm32-unknown-unknown";
const CONDA_PACKAGES = ["rust=1.96.0", `rust-std-${WASM}=1.96.0`];
export const BINDGEN = { source: "scripts/bindgen", target: join(cache, "bindgen") };
const BINDGEN_MANIFEST = `${BINDGEN.source}/Cargo.toml`;

const fromManifest = (file, pattern) => readFileSync(join(root, file), "utf8").match(pattern)[1];
const oldestRust = fromManifest("Cargo.toml", /rust-version = "1\.(\d+)"/);

function rustWorks() {
  const minor = output("rustc", "--version")?.match(/ 1\.(\d+)/)?.[1];
  const library = output("rustc", "--print", "target-libdir", "--target", WASM);
  return Number(minor) >= Number(oldestRust) && library !== undefined && existsSync(library);
}

/** Installs packages from conda-forge in a folder of their own. False if that fails, or if there is no conda. */
export function condaCreate(title, prefix, packages) {
  const conda = ["micromamba", "mamba", "conda"].find((name) => find(name));
  if (!conda) return false;
  announce(`Installing ${title} from conda-forge in ${prefix}.`);
  return attempt(conda, ["create", "--quiet", "-y", "-p", prefix, "-c", "conda-forge", ...packages]);
}

export function ensureRust() {
  if (rustWorks()) return;
  if (find("rustup")) {
    announce("Adding Rust's WebAssembly target with rustup.");
    if (attempt("rustup", ["--quiet", "target", "add", WASM]) && rustWorks()) return;
  }
  if (condaCreate("Rust", join(cache, "toolchain"), CONDA_PACKAGES) && rustWorks()) return;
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

export function bindgenVersion() {
  const wanted = fromManifest("web/Cargo.toml", /wasm-bindgen = "=(.+)"/);
  if (fromManifest(BINDGEN_MANIFEST, /wasm-bindgen-cli-support = "=(.+)"/) !== wanted)
    fail(`web/Cargo.toml has wasm-bindgen ${wanted}. Give ${BINDGEN_MANIFEST} the same version.`);
  return wanted;
}

/** Compiles the program that writes the bindings, and returns its path. */
export async function ensureBindgen() {
  const [version, path] = [bindgenVersion(), join(BINDGEN.target, "debug", executable("bindgen"))];
  if (!existsSync(path)) announce(`Compiling wasm-bindgen ${version} in ${BINDGEN.target}. This is done once.`);
  const place = ["--manifest-path", BINDGEN_MANIFEST, "--target-dir", BINDGEN.target];
  await runQuietly("cargo", ["build", "--locked", ...place, "--bin", "bindgen"]);
  return path;
}
