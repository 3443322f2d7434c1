import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeSettingsModule } from "./settings-module.mjs";
import { find, output, root, run } from "./shell.mjs";
import { ensureBuildTools, WASM } from "./toolchain.mjs";

function buildCore(folder, profile, ...features) {
  run("cargo", [
    "build",
    "--locked",
    "--profile",
    profile,
    "--package",
    "hidden-bits-web",
    "--target",
    WASM,
    ...features,
  ]);
  const target = JSON.parse(output("cargo", "metadata", "--format-version", "1", "--no-deps")).target_directory;
  const built = join(target, WASM, profile, "hidden_bits_web.wasm");
  rmSync(join(root, folder), { recursive: true, force: true });
  run("wasm-bindgen", [built, "--target", "web", "--out-dir", folder, "--out-name", "core", "--remove-name-section"]);
  const wasm = `${folder}/core_bg.wasm`;
  if (find("wasm-opt")) run("wasm-opt", ["-O2", wasm, "-o", wasm]);
  else console.log("wasm-opt (binaryen) is not installed, so the core is a little larger than it could be.");
}

export async function buildPackage() {
  ensureBuildTools();
  buildCore("web/pkg", "release");
  rmSync(join(root, "web/dist"), { recursive: true, force: true });
  // They mention Symbol.dispose, which a user's own target may not know.
  const types = join(root, "web/pkg/core.d.ts");
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);
  await writeSettingsModule();
  run("tsc", ["--project", "web"]);
}

export async function buildAll() {
  await buildPackage();
  // A profile of its own keeps either core from making Cargo build the other again.
  buildCore("web/light", "light", "--no-default-features");
  run("vite", ["build", "www"]);
}
