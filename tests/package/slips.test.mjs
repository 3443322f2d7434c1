import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { test } from "node:test";
import { Comparison, Dataset, Hamming, Hfm, init, Mixture, Rbm, toCsv } from "hidden-bits";

await init();

const { data } = Dataset.synthetic({ rows: 20 });
const built = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

for (const Model of [Hamming, Hfm, Mixture, Rbm]) {
  test(`${Model.name} refuses an argument that it would otherwise pass over`, async () => {
    const model = new Model(data);
    for (const read of ["latents", "meanLatents", "reconstruction"]) {
      assert.throws(() => model[read](data), /use infer or restore/);
      assert.throws(() => model[read](0, 2), { code: "invalid-argument" });
      assert.throws(() => model[read]([0, 2]), { code: "invalid-argument" });
      assert.throws(() => model[read]({ stop: 2 }), /no option called "stop"/);
      assert.throws(() => model[read]({ layer: 3 }), /layer/);
    }
    await assert.rejects(model.fit({ features: 6 }), /no option called "features"/);
    await assert.rejects(model.fit(100), { code: "invalid-argument" });
    assert.throws(() => model.save("a note"), { code: "invalid-argument" });
    assert.equal(model.reconstruction({ end: 2, layer: 0 }).length, 2 * data.columns);
  });
}

test("so do the other calls that take options, rows or names", async () => {
  for (const read of ["codes", "meanCodes", "codePictures"])
    assert.throws(() => new Hamming(data)[read](1), /{ layer }/);
  assert.throws(() => data.select([false, true]), /not a mask/);
  assert.throws(() => data.select(3), /in an array/);
  assert.throws(() => Dataset.fromArray([0, 1], 1, 2, { columnNames: ["a"] }), /2 column names/);
  assert.throws(() => Dataset.fromArray([0, 1], 1, 2, ["a", "b"]), { code: "invalid-argument" });
  assert.throws(() => toCsv([0], ["a"], { headers: false }), /no option called "headers"/);
  await assert.rejects(new Comparison(data).fit({ folds: 3 }), { code: "unknown-setting" });
});

test("an answer too large for one array is refused, and the model stays usable", async () => {
  const rows = 2_200_000;
  const tall = Dataset.fromPacked(new Uint8Array(rows).fill(0x40), rows, 2);
  const model = new Rbm(tall, { features: 128 });
  await assert.rejects(model.infer(tall), { code: "out-of-memory", message: /at most 2097152 rows at a time/ });
  assert.throws(() => model.latents(), { code: "out-of-memory" });
  await model.step();
  assert.equal(model.latents({ end: 100 }).length, 12_800);
});

test("the modules carry their libraries' licences, and nothing of the builder's folders", () => {
  const notices = String(built("web/pkg/NOTICES.txt"));
  for (const name of ["calamine", "wgpu", "Permission is hereby granted"]) assert.ok(notices.includes(name), name);
  for (const name of [
    "SIL Open Font License",
    "Mozilla Public License Version 2.0",
    "PYTHON SOFTWARE FOUNDATION LICENSE",
    "\nkatex ",
    "\nlit ",
    "\npyodide ",
    "\nreveal.js ",
    "\n@codemirror/view ",
  ])
    assert.ok(String(built("www/dist/notices.txt")).includes(name), name);
  for (const module of ["pkg/core", "light/core", "workbook/workbook"])
    assert.ok(!built(`web/${module}_bg.wasm`).includes(homedir()), module);
});

/** What a program prints where WebAssembly gets only so much memory. */
function printedWithin(megabytes, program) {
  const flags = [`--wasm-max-mem-pages=${(megabytes * 2 ** 20) / 65536}`, "--input-type=module", "--eval", program];
  return String(execFileSync(process.execPath, flags));
}

test("a device that grants little memory gets the same clear error", () => {
  const program = `
    import { Dataset, Hfm, init } from "hidden-bits";
    await init();
    const model = new Hfm(Dataset.synthetic({ rows: 50 }).data, { features: 2 });
    const [cells, made] = [new Float32Array(2 ** 22).fill(0.5), []];
    try {
      for (;;) made.push(Dataset.fromArray(cells, 2 ** 12, 2 ** 10));
    } catch ({ code }) {
      made.splice(0).forEach((data) => data.free());
      console.log(code, (await model.fit()).features);
    }`;
  assert.equal(printedWithin(384, program), "out-of-memory 2\n");
});

test("copies of a table of bits ask only for the room that bits take", () => {
  const program = `
    import { Dataset, init } from "hidden-bits";
    await init();
    const data = Dataset.fromPacked(new Uint8Array(60_000 * 98), 60_000, 784);
    const copies = [data.slice(1), data.select(new Array(60_000).fill(7)), data.flipped(0.1), data.hidden(0.1)];
    console.log(copies.map(({ rows }) => rows).join());`;
  assert.equal(printedWithin(128, program), "59999,60000,60000,60000\n");
});
