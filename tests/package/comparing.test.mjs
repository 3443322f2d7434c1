// Guesses, the mixture and the comparison, through the package.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "hidden-bits";
import { table } from "../../scripts/lib/datasets.mjs";

await api.init();
const votes = table("house-votes");
const fitted = async (model) => (await model.fit()) && model;
const near = (found, wanted, within) => assert.ok(Math.abs(found - wanted) <= within, `${found} is not ${wanted}`);

test("every model guesses hidden votes far better than the columns' means, and explains its guess", async () => {
  const { kept, heldOut } = votes.splitCells(0.2);
  const means = heldOut.logScore((await fitted(new api.Mixture(kept, { classes: 1 }))).reconstruction());
  const at = kept.values().findIndex(Number.isNaN);
  for (const model of [
    new api.Mixture(kept),
    new api.Hfm(kept),
    new api.Hamming(kept),
    new api.Rbm(kept, { features: 6, epochs: 200 }),
  ]) {
    const guesses = (await fitted(model)).reconstruction();
    assert.ok(heldOut.logScore(guesses) > means + 0.08, `${model.constructor.name}: ${heldOut.logScore(guesses)}`);
    const { chance, terms } = model.explainGuess({ row: Math.floor(at / 16), column: at % 16 });
    near(chance, guesses[at], 1e-5);
    near(
      terms.reduce((sum, term) => sum + term.weight * term.chance, 0),
      chance,
      1e-5,
    );
    const bits = model.meanLatents();
    assert.ok(bits.length === model.latents().length && bits.some((bit) => bit > 0.1 && bit < 0.9));
  }
});

test("two latent classes are the two parties, and a saved mixture carries on", async () => {
  const mixture = new api.Mixture(votes, { classes: 2 });
  assert.deepEqual([(await mixture.step()).phase, (await mixture.step()).phase], ["e-step", "m-step"]);
  const copy = api.load(mixture.save(), votes);
  assert.ok(copy instanceof api.Mixture && api.describeSaved(mixture.save()).model === "mixture");
  assert.deepEqual(await copy.fit(), await mixture.fit());
  const bits = mixture.latents();
  const agreeing = votes.annotations
    .get("label")
    .filter((party, row) => (party === "democrat") === (bits[2 * row] === 1));
  assert.ok(Math.abs(agreeing.length / votes.rows - 0.5) > 0.35);
  near((await mixture.likelihood()).marginal, mixture.status().marginal, 1e-9);
});

test("a comparison can be aborted, carries on, and gives a model that is ready to fit", async () => {
  const options = { families: [{ model: "means" }, { model: "mixture" }, { model: "hfm", settings: { g: 1 } }] };
  const rows = votes.slice(0, 150);
  const [comparison, whole] = [new api.Comparison(rows, options), new api.Comparison(rows, options)];
  rows.free();
  const aborter = new AbortController();
  await assert.rejects(comparison.fit({ signal: aborter.signal, onProgress: () => aborter.abort() }), {
    name: "AbortError",
  });
  const report = await comparison.fit();
  for (let [trial] = whole.pending(); trial; [trial] = whole.pending())
    whole.record(trial, (await fitted(whole.startTrial(trial))).scores());
  assert.deepEqual(whole.status(), report);
  assert.ok(report.candidates.find(({ family }) => family === "means").dropped);
  const model = comparison.best();
  comparison.free();
  assert.deepEqual([model.rows, model.status().step, (await model.fit()).done], [150, 0, true]);
  assert.equal(model.settings.classes ?? model.settings.features, report.best.size);
});

test("bad options for a comparison or a study name their cause", () => {
  const refused = (options, message) => assert.throws(() => new api.Comparison(votes, options), message);
  refused({ folds: 1 }, /folds must be a whole number from 2 to 20/);
  refused({ families: [] }, /at least one family/);
  refused({ families: "hfm" }, /must be a list/);
  refused({ families: [{ model: "pca" }] }, /no model/);
  refused({ families: [{ model: "hfm", settings: { codes: 3 } }] }, /no setting called "codes"/);
  assert.throws(() => new api.Comparison(votes).record({ family: 9, size: 1, fold: 0 }, []), /not pending/);
  assert.throws(() => new api.Stability(votes), /Give a model/);
  assert.throws(() => new api.Assessment(new api.Hfm(votes), { heldOut: table("les-miserables") }), /lack the model/);
});

test("a searched likelihood reports its tightness, and a short annealing run its unreliability", async () => {
  const hfm = await fitted(new api.Hfm(votes, { features: 6, exactLimit: 2, beam: 1 }));
  const { beam, marginalGap } = await hfm.tightness();
  assert.ok(beam === null && marginalGap > 0.05);
  assert.equal(await new api.Hfm(votes).tightness(), undefined);
  const reliable = async (annealingSteps) =>
    (await new api.Rbm(votes, { exactLimit: 0, annealingSteps }).likelihood()).reliable;
  assert.deepEqual([await reliable(20), await reliable(500)], [false, true]);
});
