// The parts of the Python exercises that need no browser: the harness, the reading of its results, and the download.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadPyodide } from "pyodide";
import { runnerImport } from "vite";
import { root } from "../../scripts/lib/shell.mjs";

const pathOf = (name) => join(root, "www/src/python", name);
const load = async (name) => (await runnerImport(pathOf(name), { configFile: false, logLevel: "warn" })).module;
const [{ resultOf }, { scriptOf }] = await Promise.all(["result.ts", "script.ts"].map(load));

const printed = [];
const python = await loadPyodide({ stdout: (line) => printed.push(line) });
const runScript = python.runPython(`lambda source: exec(source, {"__name__": "__main__"})`);
const run = python.runPython(readFileSync(pathOf("harness.py"), "utf8"));
const valuesOf = (job) => resultOf(run(JSON.stringify(job)), job).values;

test("a download does what a check does, though its functions use the same names for other things", () => {
  const pieces = [
    {
      name: "first",
      source: String.raw`from math import *
from random import random
def helper(x): return floor(x + 0 * random())
def first(x):
    '''Quotes, and a \N{REVERSE SOLIDUS}.'''
    return helper(x) + len("""a\n
""" + '\'''')`,
    },
    {
      name: "second",
      source: "import random\nhelper = 100\ndef second(x): return first(x) + helper * random.choice([1])",
    },
    {
      name: "third",
      source: `"""Mine."""\nfrom __future__ import annotations
def helper(x, y): return pow(x, y, 1000)
def third(x: Unknown, gaps): return helper(second(x), 1) + first(x) * 1000 + gaps.count(None) / 2`,
    },
  ];
  const args = [2.5, [1, null]];
  assert.deepEqual(valuesOf({ pieces, calls: [{ args }] }), [[6106.5]]);
  printed.length = 0;
  runScript(scriptOf(pieces, args));
  assert.deepEqual(printed, ["6106.5"]);
});

test("a function that calls no other is downloaded as it was written", () => {
  assert.equal(
    scriptOf([{ name: "f", source: "def f(x):\n    return x\n" }], [[1, 2]]),
    'def f(x):\n    return x\n\n\nif __name__ == "__main__":\n    print(f([1, 2]))\n',
  );
});

test("only the checked function is heard, and not for ever, but a print to a buffer always works", () => {
  const pieces = [
    {
      name: "inner",
      source: `import io
def inner():
    print("inner")
    buffer = io.StringIO()
    print(7, file=buffer)
    return int(buffer.getvalue())`,
    },
    { name: "outer", source: `def outer():\n    print("outer", 1, sep="-")\n    return inner()` },
  ];
  printed.length = 0;
  assert.deepEqual(valuesOf({ pieces, calls: [{ args: [], times: 6000 }] }), [Array(6000).fill(7)]);
  assert.deepEqual(printed, Array(5000).fill("outer-1"));
});

test("whatever a program returns in the harness's name, the page gets a result of the right form or none", () => {
  const job = { pieces: [{ name: "f", source: "" }], calls: [{ args: [], times: 2 }] };
  assert.deepEqual(resultOf('{"values": [[null, [1, "nan"]]]}', job), { values: [[null, [1, "nan"]]] });
  for (const text of ["", "null", "{}", '{"values": [[1]]}', '{"values": [[1, 2], [3]]}', '{"values": ["ab"]}'])
    assert.equal(resultOf(text, job), undefined, text);
  for (const value of ["{}", "true", "1e999", "[".repeat(1000) + "]".repeat(1000)])
    assert.deepEqual(Object.keys(resultOf(`{"values": [[1, ${value}]]}`, job)), ["failure"]);
  const failure = { message: "x".repeat(1e6), piece: "g", line: "1", call: 0.5 };
  assert.deepEqual(resultOf(JSON.stringify({ failure }), job), {
    failure: { message: "x".repeat(600), piece: undefined, line: undefined, call: undefined },
  });
});
