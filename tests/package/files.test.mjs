import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { DataFile, Dataset, describeSaved, Hamming, Hfm, init, load, settings, toCsv, toNpy } from "hidden-bits";

await init();

const ROWS = 200_000;
const ratings = new Blob([
  "who,q1,q2\n",
  ...Array.from({ length: ROWS }, (_, row) => `person ${row},${1 + (row % 5)},0\n`),
]);

test("a file is surveyed and read in pieces, with progress", async () => {
  const shares = [];
  const file = await DataFile.open(ratings, { onProgress: (share) => shares.push(share) });
  assert.ok(shares.length > 3 && shares.at(-1) === 1 && !file.isSmall);
  const { rows, columns } = file.describe();
  assert.deepEqual(
    [rows, ...columns.map(({ holds, fits }) => `${holds} ${fits}`)],
    [ROWS, "text false", "cells false", "cells true"],
  );
  await assert.rejects(file.read(), /Line 3, column "q1" holds "2"/);
  const data = await file.read({ range: [1, 5], missing: 0 });
  assert.deepEqual(
    [data.rows, data.missingCells, data.isBits, data.annotations.get("who").at(-1)],
    [ROWS, ROWS, false, `person ${ROWS - 1}`],
  );
});

test("an abort stops the reading, and the file can be read again", async () => {
  const [file, controller] = [await DataFile.open(ratings), new AbortController()];
  const reading = file.read({ threshold: 3, signal: controller.signal, onProgress: () => controller.abort() });
  await assert.rejects(reading, { name: "AbortError" });
  assert.equal((await file.read({ threshold: 3 })).rows, ROWS);
  await assert.rejects(DataFile.open("answers.csv"), /File or a Blob/);
  await assert.rejects(file.read({ treshold: 3 }), /no option called "treshold"/);
});

test("exported numbers read back", () => {
  const values = [0.1, Number.NaN, 1, 0];
  for (const bytes of [
    toNpy(values, [2, 2]),
    Buffer.from(toCsv(values, ["a", "b"], { annotations: [["id", ["cat", "dog"]]] })),
  ]) {
    assert.deepEqual(Dataset.parse(bytes).values(), Float32Array.from(values));
  }
  assert.throws(() => toCsv(values, ["a", "b", "c"]), /Name each column/);
});

test("exactly the live settings can be updated, and a note travels with a saved model", async () => {
  const { data } = Dataset.synthetic({ rows: 30 });
  const machine = new Hamming(data, { codes: 2 });
  await machine.update({ lambda: 1, codes: 3 });
  await assert.rejects(machine.update({ kind: "signed" }), /kind cannot change during a fit/);
  assert.deepEqual(
    [settings.hamming.lambda.live, settings.hamming.kind.live, machine.codes().length],
    [true, false, 3 * 170],
  );

  const hfm = new Hfm(data, { features: 1 });
  await hfm.fit();
  await hfm.update({ features: 2 });
  const saved = hfm.save({ note: "class 3b" });
  const { model, checksum, note, settings: kept } = describeSaved(saved);
  assert.deepEqual([model, checksum, note, kept.features], ["hfm", data.checksum, "class 3b", 2]);
  assert.equal((await load(saved, data).fit()).features, 2);
});

test("a description's advice gives the options that read the file", async () => {
  const baskets = await DataFile.open(new Blob(["milk,bread\nbread\neggs,milk,jam\n"]));
  assert.deepEqual(baskets.describe().advice, [{ kind: "baskets" }]);
  await assert.rejects(baskets.read(), /arrangement: "baskets"/);
  assert.deepEqual((await baskets.read({ arrangement: "baskets" })).columnNames, ["milk", "bread", "eggs", "jam"]);

  const coded = await DataFile.open(new Blob(["a,b\n1,2\n-9,1\n2,99\n"]));
  assert.deepEqual(coded.describe().advice, [{ kind: "one-two" }, { kind: "missing", codes: [-9, 99] }]);
  assert.deepEqual([...(await coded.read({ yes: 1, missing: [-9, 99] })).values()], [1, 0, NaN, 1, 0, NaN]);
  await assert.rejects(coded.read({ missing: true }), /a number, a word or a list of them/);
});

test("a file of labels alone keeps its first row", async () => {
  const file = await DataFile.open(new Blob(["owl\ncat\ncat\n"]));
  assert.deepEqual([...(await file.readText()).values()], [["owl", "cat", "cat"]]);
});

test("a column in doubt is named, and one option settles it", () => {
  const read = (text, options) => [...Dataset.parse(Buffer.from(text), options).values()];
  const file = "oak,ash,vote,freq\n1,,Yes,2\n,1,Present,1\n1,,No,0\n,1,Yes,1\n";
  assert.throws(
    () => read(file),
    ({ refusal }) => {
      assert.deepEqual(refusal.advice.slice(0, 2), [
        { kind: "marks", columns: ["oak", "ash"] },
        { kind: "missing-words", words: ["Present"] },
      ]);
      return /counts of the rows in "freq"/.test(refusal.reason);
    },
  );
  const cells = read(file, { marks: ["oak"], missing: [9, "Present"], counts: "freq" });
  assert.deepEqual(cells, [1, NaN, 1, 1, NaN, 1, 0, 1, NaN, 0, 1, 1]);
});

/** A signal that counts the pauses, at each of which it is looked at, and aborts at one of them. */
const counting = (abortAt) => ({
  pauses: 0,
  throwIfAborted() {
    if (++this.pauses === abortAt) throw new Error("Enough.");
  },
});

const attributes = (count) => Array.from({ length: count }, (_, at) => `@attribute a${at} {0,1}\n`).join("");
const links = (count) => Array.from({ length: count }, (_, at) => `n${at},m${at}\n`).join("");

test("a small file that stands for many cells has many pauses, and can be aborted at any", async () => {
  for (const [bytes, options, least] of [
    [gzipSync(`${"0,".repeat(999)}1\n`.repeat(1000)), {}, 15],
    [`${attributes(1000)}@data\n${"{1 1}\n".repeat(1000)}`, {}, 15],
    ["%%MatrixMarket matrix coordinate pattern general\n1000 1000 1\n1 1\n", {}, 15],
    [gzipSync(toNpy(new Float32Array(1e6), [1000, 1000])), {}, 15],
    [links(4000), { arrangement: "pairs" }, 30],
  ]) {
    const [file, signal] = [await DataFile.open(new Blob([bytes])), counting()];
    (await file.read({ ...options, signal })).free();
    assert.ok(signal.pauses >= least, `${signal.pauses} pauses`);
    await assert.rejects(file.read({ ...options, signal: counting(signal.pauses - 3) }), /Enough/);
    file.free();
  }
});

test("sparse rows past the limit are refused within a few pauses", async () => {
  const file = new Blob([`${attributes(5000)}@data\n${"{}\n".repeat(40_000)}`]);
  await assert.rejects(DataFile.open(file, { signal: counting(20) }), /Use fewer rows or columns/);
});

test("a table that memory cannot hold is an error, and the next file is read", () => {
  const program = `
    import { DataFile, Dataset, init } from "hidden-bits";
    await init();
    const file = Buffer.from(Array.from({ length: 5000 }, (_, at) => "n" + at + ",m" + at).join("\\n"));
    const opened = await DataFile.open(new Blob([file]));
    const kinds = [{ arrangement: "edges" }, { arrangement: "baskets" }, { categories: ["1", "2"] }];
    for (const options of kinds)
      for (const read of [async () => Dataset.parse(file, options), () => opened.read(options)])
        console.log(await read().catch((error) => error.code ?? error));
    console.log(Dataset.parse(Buffer.from("1,0")).columns);`;
  const flags = ["--wasm-max-mem-pages=2048", "--input-type=module", "--eval", program];
  assert.equal(String(execFileSync(process.execPath, flags)), `${"out-of-memory\n".repeat(6)}2\n`);
});
