import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("the README's example runs, and denoises as it says", () => {
  const root = new URL("../..", import.meta.url);
  const [, input] = readFileSync(new URL("README.md", root), "utf8").match(/```js\s([^`]*)```/);
  const printed = execFileSync(process.execPath, ["--input-type=module"], { input, cwd: root, encoding: "utf8" });
  assert.ok(Number.parseFloat(printed) < 0.005, printed);
  assert.match(printed, /phase: 'grow'/);
});
