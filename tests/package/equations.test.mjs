// The manual's table from equations to functions must stay true.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const docs = new URL("../../docs/", import.meta.url);
const manual = readFileSync(new URL("development.md", docs), "utf8");

/** Each row's equation or slide, with the comments of the functions that it links to. */
const rows = manual
  .split("\n")
  .filter((line) => /^\|.*\.rs\) \|$/.test(line))
  .map((line) => ({
    source: line.split("|")[1].trim(),
    comments: [...line.matchAll(/\[`(\w+)`\]\((.*?)\)/g)].map(([, name, file]) => {
      const found = readFileSync(new URL(file, docs), "utf8").match(`((?: *///.*\\n)+) *pub fn ${name}\\(`);
      assert.ok(found, `${file} has no documented function ${name}`);
      return found[1].replace(/\s*\/\/\/\s*/g, " ");
    }),
  }));
const numbered = rows.filter(({ source }) => /^\d/.test(source));

test("each function's comment names the equation or the slide that the manual gives for it", () => {
  for (const { source, comments } of rows.filter((row) => row.source !== "Ours")) {
    const wanted = /^\d/.test(source) ? source.split(", ").map((n) => `eq\\. ${n}\\b`) : [source];
    for (const comment of comments) for (const pattern of wanted) assert.match(comment, new RegExp(pattern, "i"));
  }
});

test("every equation of the paper has a row", () => {
  const listed = numbered.flatMap(({ source }) => source.split(", ").map(Number));
  const unlisted = Array.from({ length: 47 }, (_, index) => index + 1).filter((n) => !listed.includes(n));
  // The paper's text labels no equation 17 or 38.
  assert.deepEqual(unlisted, [17, 38]);
});
