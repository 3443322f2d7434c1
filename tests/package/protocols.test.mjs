// What every object of the package shares: iteration, disposal, error codes and the calls that all models have.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "hidden-bits";

const { Chains, Dataset, Hamming, Hfm, LogisticPca, Mixture, Rbm, Tsne } = api;

const beforeInit = await (async () => Dataset.synthetic())().catch((error) => error);
await api.init();
const data = Dataset.synthetic({ rows: 20 }).data;
const short = { codes: 2, patience: 2, burnIn: 1, samples: 4 };
const steppers = () => [
  new Hfm(data, { features: 2 }),
  new Hamming(data, short),
  new Rbm(data, { epochs: 2 }),
  new Chains(data, { chains: 2, ...short }),
  new LogisticPca(data),
  new Tsne(data.values(), data.columns),
];

test("for await gives the steps of fit(), and carries on after a break", async () => {
  const fitted = steppers();
  for (const [index, stepper] of steppers().entries()) {
    const [wanted, found] = [[], []];
    await fitted[index].fit({ onProgress: (step) => wanted.push(step) });
    for await (const step of stepper) if (found.push(step) === 2) break;
    assert.equal(found.length, 2);
    for await (const step of stepper) found.push(step);
    assert.deepEqual(found, wanted);
  }
});

test("a for await loop lets timers run", async () => {
  let fired = false;
  setTimeout(() => {
    fired = true;
  });
  let last;
  for await (last of new Rbm(data, { epochs: 100_000 })) if (fired) break;
  assert.equal(last.done, false);
});

test("Symbol.dispose frees an object, and may be called again", async () => {
  const rows = data.slice(0, 5);
  for (const owner of [...steppers(), rows]) {
    owner[Symbol.dispose]();
    owner[Symbol.dispose]();
    await assert.rejects(async () => (owner === rows ? rows.values() : owner.step()), { code: "freed" });
  }
});

test("each error has a code, and keeps its class", async () => {
  const model = new Hamming(data, short);
  for (const [code, name, action] of [
    ["invalid-setting", "Error", () => new Hfm(data, { features: 0 })],
    ["invalid-setting", "Error", () => new Rbm(data, { epochs: null })],
    ["invalid-setting", "Error", () => new Chains(data, { chains: 1 })],
    ["unknown-setting", "Error", () => new Hfm(data, { feature: 3 })],
    ["unknown-setting", "Error", () => Dataset.parse(new Uint8Array(1), { colums: [] })],
    ["fixed-setting", "Error", () => model.update({ kind: "signed" })],
    ["invalid-data", "Error", () => Dataset.fromArray([2], 1, 1)],
    ["invalid-data", "Error", () => new Hfm(data).likelihood(Dataset.fromArray([1], 1, 1))],
    ["invalid-saved-model", "Error", () => api.load(model.save().slice(0, 50), data)],
    ["invalid-argument", "Error", () => model.explain({ kind: "nothing" })],
    ["invalid-argument", "TypeError", () => new Hfm([0, 1])],
    ["invalid-argument", "RangeError", () => model.sweep(-1)],
  ]) {
    await assert.rejects(async () => action(), { code, name });
  }
  assert.equal(beforeInit.code, "not-loaded");
});

test("a setting's earlier name is translated when a saved model opens, and is known nowhere else", () => {
  const file = readFileSync(new URL("../../crate/tests/fixtures/format-1/hamming-tempering.bin", import.meta.url));
  assert.ok(file.includes("coolness"));
  const cells = [..."1110000 1100?00 0001111 0?01110 1111111 1110001 000011? 0100000".replaceAll(" ", "")];
  const model = api.load(file, Dataset.fromArray(cells.map(Number), 8, 7));
  for (const settings of [model.settings, api.describeSaved(file).settings]) {
    assert.deepEqual([settings.inverseTemperature, "coolness" in settings], [0.2, false]);
  }
  assert.ok(!Buffer.from(model.save()).includes("coolness"));
  assert.throws(() => new Hamming(data, { coolness: 0.5 }), { code: "unknown-setting", message: /inverseTemperature/ });
});

test("the same calls work on every model", async () => {
  const sizes = [
    [Mixture, { classes: 3 }],
    [Hfm, { features: 3 }],
    [Hamming, { ...short, codes: 3 }],
    [Rbm, { features: 3, epochs: 2 }],
  ];
  const rows = data.slice(0, 5).hidden(0.3);
  for (const [Model, settings] of sizes) {
    const [model, constructed] = [await Model.create(data, settings), new Model(data, settings)];
    assert.deepEqual(await model.fit(), await constructed.fit());
    assert.equal(model.features().length, 3 * data.columns);
    const [means, bits] = [await model.inferMeans(rows), await model.infer(rows)];
    assert.deepEqual([means.length, bits.length], [15, 15]);
    assert.ok(means.every((mean) => mean >= 0 && mean <= 1));
    if (Model === Hfm) assert.ok(bits.every((bit) => bit === 0 || bit === 1));
    if (Model === Mixture || Model === Hamming) assert.deepEqual(bits, means);
    await assert.rejects(Model.create(data, settings, { signal: AbortSignal.abort() }), { name: "AbortError" });
    await assert.rejects(Model.create(data, { seed: -1 }), { code: "invalid-setting" });
  }
});

test("a refused file's advice comes as data", () => {
  const file = new TextEncoder().encode("a,b\n1,2\n2,1\n2,2\n");
  assert.throws(
    () => Dataset.parse(file),
    ({ code, message, refusal }) => {
      assert.deepEqual([code, refusal.advice], ["invalid-data", [{ kind: "one-two" }]]);
      assert.ok(message.startsWith(refusal.reason) && message.includes("yes: 1") && !refusal.reason.includes("yes: 1"));
      return true;
    },
  );
});

test("codeRate alone asks for the Bernoulli prior", () => {
  const prior = (options) => new Hamming(data, options).settings.codePrior;
  assert.equal(prior({ codeRate: 0.1 }), "bernoulli");
  assert.equal(prior({ codeRate: 0.1, codePrior: undefined }), "bernoulli");
  assert.equal(prior({ codeRate: 0.1, codePrior: "flat" }), "flat");
  assert.equal(prior({ codeRate: undefined }), "flat");
});
