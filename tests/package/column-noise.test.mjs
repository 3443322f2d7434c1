// Noise rates for each column, in the package and in the site's runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Hamming, init, load } from "hidden-bits";
import { fit, site } from "./runs.mjs";

await init();
const truth = {
  codes: [1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1],
  rates: [0.2, 0.3],
  background: [0.02, 0.1, 0.3, 0.02, 0.1, 0.3],
  hit: [0.6, 0.8, 0.9, 0.7, 0.9, 0.95],
};

test("a machine finds the rates that its rows were simulated from, and keeps them when it is saved", async () => {
  const { data } = Dataset.simulate(truth, 4000);
  const machine = new Hamming(data, { codes: 2, noise: "per-column", patience: 10 });
  await machine.fit();
  assert.equal(machine.settings.codePrior, "learned");
  for (const [name, rates] of Object.entries(machine.meanNoiseRates()))
    assert.ok(
      rates.length === 6 && rates.every((rate, at) => Math.abs(rate - truth[name][at]) < 0.08),
      `${name}: ${rates}`,
    );
  assert.deepEqual(load(machine.save(), data).noiseRates(), machine.noiseRates());
  assert.notDeepEqual(machine.noiseRates(), machine.meanNoiseRates());
  assert.equal(new Hamming(data).noiseRates(), undefined);
  assert.throws(() => new Hamming(data, { noise: "per-column", kind: "signed" }), /unless kind is "minimal"/);
  assert.throws(() => Dataset.simulate({ ...truth, hit: [1] }, 5), /one background rate and one hit rate/);
});

async function opened(query) {
  const { run, problems } = await site.readEmbed(new URLSearchParams(query));
  const { model, source } = await fit(run.settings, { step: 0 });
  return { noise: model.settings.noise, problems, source };
}

test("the Lab gives a table noise rates, unless its link has a version or its settings rule them out", async () => {
  for (const [query, noise] of [
    ["dataset=zoo", "per-column"],
    ["dataset=zoo&noise=0.1", "per-column"],
    ["dataset=bars", "shared"],
    ["v=1&model=hamming&dataset=zoo&noise=0.1", "shared"],
    ["v=1&model=hamming&dataset=bars&noiseModel=per-column", "per-column"],
    ["dataset=zoo&kind=signed", "shared"],
    ["dataset=zoo&scheme=fixed-point", "shared"],
  ]) {
    const found = await opened(query);
    assert.deepEqual([found.noise, found.problems], [noise, []], query);
  }
});

test("a demo on the light core refuses them", async () => {
  for (const [name] of Object.entries(site.demos).filter(([, { light }]) => light)) {
    const { noise, problems } = await opened(`demo=${name}&noiseModel=per-column`);
    assert.deepEqual([noise, problems.length], ["shared", 1]);
  }
});

test("the cancer rows of earlier links are still the same", async () => {
  assert.equal((await opened("v=1&model=hamming&dataset=cancer&rows=500&seed=1")).source.data.checksum, 3465398330);
});
