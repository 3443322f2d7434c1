import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/shell.mjs";
import { CSV, fitInNode, RUNS } from "../same-runs.mjs";

/** With the features of the crate's own tests, which have compiled it already. */
const EXAMPLE = ["run", "--locked", "--quiet", "--package", "hidden-bits", "--features", "gpu", "--example", "fit"];

test("Node saves the same bytes as the native crate", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "hidden-bits-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [input, output] = ["data.csv", "model"].map((name) => join(folder, name));
  writeFileSync(input, CSV);
  const native = RUNS.map(([name, options]) => {
    const pairs = Object.entries(options).map((pair) => pair.join("="));
    execFileSync("cargo", [...EXAMPLE, "--", input, output, name.toLowerCase(), ...pairs], { cwd: root });
    return [...createHash("sha256").update(readFileSync(output)).digest()].join();
  });
  assert.equal(new Set(native).size, RUNS.length);
  assert.deepEqual(await fitInNode(), native);
});
