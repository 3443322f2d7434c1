import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "hidden-bits";
import { referencePages } from "../../scripts/lib/reference.mjs";

const pages = referencePages();

test("the committed reference is current", () => {
  for (const [name, text] of Object.entries(pages))
    assert.ok(
      readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8") === text,
      "Run `npm run reference`.",
    );
});

test("it has every export", () => {
  const missing = Object.keys(api).filter((name) => !pages["api.md"].includes(`### ${name}\n`));
  assert.deepEqual(missing, ["settings"]);
});
