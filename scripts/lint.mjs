import { join } from "node:path";
import { buildPackage } from "./lib/build.mjs";
import { importProblems } from "./lib/crate-imports.mjs";
import { fail, root, run } from "./lib/shell.mjs";
import { WASM } from "./lib/toolchain.mjs";

// The site's types come from the built package, whose own source this checks on the way.
await buildPackage();
run("tsc", ["--project", "www"]);
run("biome", ["ci", "--error-on-warnings"]);
run("node", ["scripts/lint-layers.mjs"]);
const problems = importProblems(join(root, "crate/src"));
if (problems.length > 0) fail(problems.join("\n"));
run("cargo", ["fmt", "--all", "--check"]);
const clippy = (...scope) => run("cargo", ["clippy", "--locked", "--all-targets", ...scope, "--", "-D", "warnings"]);
clippy("--workspace", "--all-features");
clippy("--package", "hidden-bits");
clippy("--package", "hidden-bits-web", "--no-default-features");
clippy("--workspace", "--exclude", "hidden-bits-fuzz", "--all-features", "--target", WASM);
