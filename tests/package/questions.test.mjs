// Tables with names and questions, from a file to a model and on to a second file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Hamming, Hfm, init, load, Mixture, Rbm, restatedQuestions, Stability } from "hidden-bits";
import { twoClasses } from "../surveys.mjs";

await init();
const fitted = async (model) => (await model.fit()) && model;
const csv = (lines) => lines.map((line) => line.join()).join("\n");
const read = (lines) => Dataset.parse(new TextEncoder().encode(csv(lines)), { categories: lines[0] });
const lines = twoClasses(600);
const survey = read(lines);

test("categories are questions, in a slice, a generated table and a saved model too", async () => {
  const wanted = lines[0].map((name, at) => ({ name, start: 3 * at, end: 3 * at + 3 }));
  assert.deepEqual([survey.questions, survey.slice(5, 9).questions], [wanted, wanted]);
  const model = await fitted(new Mixture(survey, { classes: 2 }));
  const bare = Dataset.fromArray(survey.values(), survey.rows, survey.columns);
  assert.deepEqual(await load(model.save(), bare).likelihood(), await model.likelihood());
  assert.deepEqual(model.generate(5, 1).data.questions, wanted);
  assert.throws(() => Dataset.fromArray([1, 1], 1, 2, { questions: [{ name: "q", start: 0, end: 2 }] }), /one answer/);
});

test("BIC finds the two classes, and the intervals hold their shares", async () => {
  const models = await Promise.all([1, 2, 3].map((classes) => fitted(new Mixture(survey, { classes }))));
  const fits = await Promise.all(models.map((model) => model.likelihood()));
  assert.deepEqual(
    fits.map((fit) => fit.parameters),
    [8, 17, 26],
  );
  assert.ok(fits[1].bic < Math.min(fits[0].bic, fits[2].bic));
  const stability = new Stability(models[1]);
  assert.ok((await stability.fit()).features.every((feature) => feature.stable));
  const { values, low, high } = stability.intervals().shares;
  const smaller = values[0] < values[1] ? 0 : 1;
  assert.ok(low[smaller] < 1 / 3 && high[smaller] > 1 / 3 && high[smaller] - low[smaller] < 0.15);
});

test("a feature that links the questions is a finding, and one within a question is not", async () => {
  const restated = restatedQuestions(await fitted(new Hfm(survey, { features: 4 })));
  assert.equal(restated[0], null);
  assert.ok(lines[0].includes(restated[3]));
});

test("a second file may have its questions in another order, and lack an option", async () => {
  const rows = [...lines.keys()].filter((at) => at > 0 && at < 60 && lines[at][0] !== "red");
  const second = read([0, ...rows].map((at) => lines[at].toReversed()));
  const same = survey.select(rows.map((at) => at - 1));
  assert.equal(second.columns, 11);
  for (const model of [
    new Mixture(survey),
    new Hfm(survey, { features: 3 }),
    new Hamming(survey, { codes: 3 }),
    new Rbm(survey, { epochs: 3 }),
  ]) {
    await model.fit();
    assert.deepEqual(await model.inferMeans(second), await model.inferMeans(same));
    const [found, wanted] = [await model.restore(second), await model.restore(same)];
    assert.deepEqual(
      [...found.subarray(0, 11)],
      second.columnNames.map((name) => wanted[survey.columnNames.indexOf(name)]),
    );
    await assert.rejects(model.infer(read(lines.map((line) => line.slice(1)))), /lack the model's "colour: /);
  }
});
