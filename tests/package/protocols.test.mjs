// What every object of the package shares: iteration, disposal, error codes and renamed settings.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "hidden-bits";

const { Chains, Dataset, Hamming, Hfm, LogisticPca, Rbm, SizeSelection, Tsne, settings } = api;

const beforeInit = await (async () => Dataset.synthetic())().catch((error) => error);
await api.init();
const data = Dataset.synthetic({ rows: 20 }).data;
const short = { codes: 2, patience: 2, burnIn: 1, samples: 4 };
const steppers = () => [
  new Hfm(data, { features: 2 }),
  new Hamming(data, short),
  new Rbm(data, { epochs: 2 }),
  new Chains(data, { chains: 2, ...short }),
  new SizeSelection(data, { sizes: [1, 2], model: (kept, features) => new Hfm(kept, { features }) }),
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
    ["invalid-setting", "RangeError", () => new Chains(data, { chains: 1 })],
    ["unknown-setting", "Error", () => new Hfm(data, { feature: 3 })],
    ["unknown-setting", "Error", () => Dataset.parse(new Uint8Array(1), { colums: [] })],
    ["fixed-setting", "Error", () => model.update({ kind: "signed" })],
    ["invalid-data", "Error", () => Dataset.fromArray([2], 1, 1)],
    ["invalid-data", "Error", () => new Hfm(data).likelihood(Dataset.fromArray([1], 1, 1))],
    ["invalid-data", "RangeError", () => new SizeSelection(data, { sizes: [1], model: () => model, share: 0 })],
    ["invalid-saved-model", "Error", () => api.load(model.save().slice(0, 50), data)],
    ["invalid-argument", "Error", () => model.explain({ kind: "nothing" })],
    ["invalid-argument", "TypeError", () => new Hfm([0, 1])],
    ["invalid-argument", "RangeError", () => model.sweep(-1)],
  ]) {
    await assert.rejects(async () => action(), { code, name });
  }
  assert.equal(beforeInit.code, "not-loaded");
});

test("a renamed setting works by either name", () => {
  const [first, present] = ["coolness", "inverseTemperature"].map((name) => new Hamming(data, { [name]: 0.5 }));
  assert.deepEqual(first.save(), present.save());
  assert.deepEqual([present.settings.inverseTemperature, { ...present.settings }.coolness], [0.5, 0.5]);
  for (const name of ["coolness", "inverseTemperature"]) {
    assert.equal(new Hamming(data, { ...first.settings, [name]: 0.3 }).settings.coolness, 0.3);
  }
  assert.equal(settings.hamming.coolness, settings.hamming.inverseTemperature);
});

test("codeRate alone asks for the Bernoulli prior", () => {
  const prior = (options) => new Hamming(data, options).settings.codePrior;
  assert.equal(prior({ codeRate: 0.1 }), "bernoulli");
  assert.equal(prior({ codeRate: 0.1, codePrior: undefined }), "bernoulli");
  assert.equal(prior({ codeRate: 0.1, codePrior: "flat" }), "flat");
  assert.equal(prior({ codeRate: undefined }), "flat");
});
