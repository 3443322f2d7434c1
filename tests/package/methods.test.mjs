import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "hidden-bits";
import {
  bigFive,
  cancer,
  emnist,
  hasRealData,
  labelsOf,
  TRAIT_OF_QUESTION,
  table,
} from "../../scripts/lib/datasets.mjs";

const { Chains, Dataset, Hamming, Hfm, LogisticPca, Prior, Rbm, Tsne } = api;
await api.init();
const bars = Dataset.synthetic({ pattern: "bars", rows: 200 }).data.flipped(0.1);
const near = (found, wanted, tolerance = 1e-9) =>
  assert.ok(Math.abs(found - wanted) <= tolerance, `${found} is not ${wanted}`);
const skip = !hasRealData && "HIDDEN_BITS_DATA is not set";

test("the prior over two features at ln 2 has the numbers worked out by hand", () => {
  // The states 00 and 10 have probability ⅓ each, and 01 and 11 have ⅙.
  const prior = new Prior(2);
  near(prior.summary().logPartition, Math.log(3));
  near(prior.moment([0, 1]), 1 / 6);
  near(prior.coupling([1]), -Math.LN2);
  near(prior.spinCoupling([1]), -Math.LN2 / 2);
  near(prior.correlations()[3], 2 / 9);
  near(prior.mutualInformation()[0], 1);
  near(prior.marginalWeight(1), 2 / 3);
  assert.throws(() => new Prior(1001), /features must be a whole number from 1 to 1000/);
  assert.throws(() => prior.moment([1, 1]), /distinct features/);
});

test("each layer of a Hamming Machine can be read", async () => {
  const machine = new Hamming(bars, { upperCodes: [3, 2], scheme: "tempering", search: false, samples: 5 });
  assert.equal((await machine.fit()).layers, 3);
  const outputs = [
    machine.codes({ layer: 1 }),
    machine.meanLatents({ layer: 2, end: 4 }),
    machine.codePictures({ layer: 2 }),
    machine.reconstruction({ layer: 1, end: 4 }),
    machine.lambdas(),
    machine.swapRates(),
    machine.trace(),
  ];
  assert.deepEqual(
    outputs.map(({ length }) => length),
    [3 * 7, 4 * 2, 2 * 170, 4 * 170, 3, 3, 5],
  );
  assert.throws(() => machine.codes({ layer: 3 }), /layer must be a whole number from 0 to 2/);
  assert.throws(
    () => new Hamming(bars, { upperCodes: [0] }),
    /upperCodes must be a list of at most 4 whole numbers from 1 to 64, but it is \[0\]/,
  );
});

test("held-out cells prefer the planted number of codes to too few", async () => {
  const { kept, heldOut } = bars.splitCells(0.1, 1);
  const guesses = [];
  for (const codes of [3, 5, 7]) {
    const machine = new Hamming(kept, { codes, patience: 60 });
    await machine.fit();
    guesses.push(machine.reconstruction());
  }
  const scores = guesses.map((guess) => heldOut.logScore(guess));
  assert.equal(scores[2], Math.max(...scores));
  near(heldOut.errorRate(guesses[2]), 0.1, 0.02);
  near(scores[2], 0.1 * Math.log(0.1) + 0.9 * Math.log(0.9), 0.04);
});

test("R-hat tells stuck chains from chains that agree", async () => {
  const [stuck, searched] = [false, true].map((search) => new Chains(bars, { search, samples: 300 }));
  assert.equal(stuck.convergence(), undefined);
  await Promise.all([stuck.fit(), searched.fit()]);
  assert.ok(stuck.convergence().rHat > 2 && searched.convergence().rHat < 1.1);
});

test("an RBM steps through its phases, and a larger one fits better", async () => {
  const rbm = new Rbm(bars, { features: 2, batchSize: 10 });
  const phases = [await rbm.step(), await rbm.step(), await rbm.step()].map(({ phase }) => phase);
  assert.deepEqual(phases, ["positive", "negative", "update"]);
  await rbm.fit();
  const small = await rbm.likelihood();
  await rbm.addFeatures(8);
  await rbm.fit();
  assert.ok(small.exact && (await rbm.likelihood(bars)).marginal > small.marginal + 5);
  // Two hidden units get a quarter of the cells wrong.
  assert.ok(bars.errorRate(rbm.gibbs(bars).probabilities) < 0.19);
});

test("a model joined with itself translates a row into its own reconstruction", async () => {
  const hfm = new Hfm(bars, { features: 7, method: "soft" });
  await hfm.fit();
  const { probabilities, exact } = await hfm.translate(bars, hfm);
  assert.ok(exact && Dataset.fromArray(hfm.reconstruction(), 200, 170).errorRate(probabilities) < 0.01);
  assert.deepEqual(hfm.translateLabels([0, ...Array(199).fill(1)], hfm).slice(0, 170), hfm.reconstruction({ end: 1 }));
});

test("maps of the House votes separate the parties", async () => {
  const votes = table("house-votes");
  assert.deepEqual([votes.rows, votes.columns, votes.missingCells], [435, 16, 392]);
  const machine = new Hamming(votes, { codes: 5, patience: 20 });
  const logistic = new LogisticPca(votes);
  await Promise.all([machine.fit(), logistic.fit()]);
  const tsne = new Tsne(machine.meanLatents(), 5);
  await tsne.fit();
  for (const map of [api.pca(machine.meanLatents(), 5).scores, tsne.map(), logistic.scores()]) {
    assert.ok(api.neighbourAgreement(map, 2, labelsOf(votes)) > 0.8);
  }
  assert.deepEqual(votes.select([2, 0]).annotations.get("label"), ["democrat", "republican"]);
  assert.throws(() => Dataset.parse(Buffer.from("1,0"), { colums: [] }), /no option called "colums"/);
});

test("the real files have their stated shapes", { skip }, () => {
  assert.deepEqual(
    [cancer(), emnist(), bigFive("US")].map(({ rows, columns }) => [rows, columns]),
    [
      [8198, 201],
      [10000, 784],
      [8753, 50],
    ],
  );
});

test("five features of the US rows are five distinct traits, and are the shipped ones", { skip }, async () => {
  const hfm = new Hfm(bigFive("US"), { features: 5 });
  await hfm.fit();
  const sizes = [...api.blockWeights(hfm.weights(), TRAIT_OF_QUESTION)];
  const traits = [0, 5, 10, 15, 20]
    .map((start) => sizes.slice(start, start + 5))
    .map((row) => row.indexOf(Math.max(...row)));
  assert.equal(new Set(traits).size, 5);
  const shipped = JSON.parse(readFileSync(new URL("../../www/data/big-five.json", import.meta.url)));
  assert.ok(api.featureDistances(hfm.weights(), shipped.weights, 50).every((distance) => distance < 1e-4));
});
