import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeSettingsModule } from "./settings-module.mjs";
import { find, output, root, run } from "./shell.mjs";
import { ensureBuildTools, WASM } from "./toolchain.mjs";

export async function buildPackage() {
  ensureBuildTools();
  run("cargo", ["build", "--locked", "--release", "--package", "hidden-bits-web", "--target", WASM]);
  const target = JSON.parse(output("cargo", "metadata", "--format-version", "1", "--no-deps")).target_directory;
  const built = join(target, WASM, "release", "hidden_bits_web.wasm");
  for (const folder of ["web/pkg", "web/dist"]) rmSync(join(root, folder), { recursive: true, force: true });
  run("wasm-bindgen", [built, "--target", "web", "--out-dir", "web/pkg", "--out-name", "core"]);
  const wasm = "web/pkg/core_bg.wasm";
  if (find("wasm-opt")) run("wasm-opt", ["-O2", wasm, "-o", wasm]);
  else console.log("wasm-opt (binaryen) is not installed, so the core is a little larger than it could be.");
  await writeSettingsModule();
  run("tsc", ["--project", "web"]);
}

export async function buildAll() {
  await buildPackage();
  run("vite", ["build", "www"]);
}
