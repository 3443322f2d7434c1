// Long steps can be aborted part of the way through, and large ones shared with other cores. Neither changes a run.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { Comparison, Dataset, Hamming, Hfm, help, init, LogisticPca, load, Mixture, Rbm, Tsne } from "hidden-bits";
import { images } from "../../scripts/lib/datasets.mjs";

await init();
const digits = images("mnist-12-train", 20_000).data;
const few = digits.slice(0, 2000);
const start = await (async () => {
  const model = new Hfm(few, { method: "all-at-once", features: 24, rounds: 3, learningRate: 0.3 });
  await model.fit();
  return { bias: model.bias(), weights: model.weights() };
})();

/** A signal that turns to aborted when it is looked at, as it is at each pause. So no clock comes into it. */
function abortedAtFirstPause() {
  const controller = new AbortController();
  const abort = () => controller.abort(new Error("Enough."));
  return {
    get aborted() {
      abort();
      return true;
    },
    get reason() {
      return controller.signal.reason;
    },
    throwIfAborted() {},
    addEventListener() {},
    removeEventListener() {},
  };
}

const saved = (model) => model.save();
const stepped = async (model, steps) => {
  for (let step = 0; step < steps; step++) await model.step();
  return model;
};

/** Each makes something whose next step is long, and says how to read its state. */
const LONG = {
  "an RBM with many Gibbs steps": [() => stepped(new Rbm(few, { gibbsSteps: 1000 }), 1), saved],
  "a round of tempering": [() => stepped(new Hamming(digits, { scheme: "tempering", search: false }), 27), saved],
  "a move of the search": [() => stepped(new Hamming(digits, { codes: 6 }), 24), saved],
  "a joint draw": [() => new Hamming(few, { scheme: "joint", codes: 8, search: false }), saved],
  "a mixture's M-step": [() => stepped(new Mixture(digits, { classes: 12 }), 1), saved],
  "an assignment": [() => new Hfm(few, { method: "all-at-once", features: 20, block: 2000 }), saved],
  "an E-step by flips": [() => stepped(new Hfm(digits.slice(0, 3000), { features: 24, start }), 1), saved],
  "a Gibbs sweep over wide rows": [
    () =>
      new Hfm(Dataset.fromPacked(new Uint8Array(100 * 2000).fill(0x13), 100, 16_000), {
        method: "monte-carlo",
        features: 128,
      }),
    saved,
  ],
  "t-SNE": [() => new Tsne(few.slice(0, 700).values(), 144), (map) => map.map()],
  "logistic PCA": [() => new LogisticPca(digits.slice(0, 5000)), (model) => model.scores()],
};

for (const [name, [make, read]] of Object.entries(LONG)) {
  test(`${name} can be aborted within its step, and loses nothing`, async () => {
    const [model, undisturbed] = [await make(), await make()];
    const before = read(model);
    await assert.rejects(model.fit({ signal: abortedAtFirstPause() }), /Enough/);
    assert.deepEqual(read(model), before);
    assert.deepEqual(await model.step(), await undisturbed.step());
    assert.deepEqual(read(model), read(undisturbed));
    for (const owner of [model, undisturbed]) owner.free();
  });
}

test("a step that is aborted at every pause still comes to its end", async () => {
  const [model, undisturbed] = [await LONG["an RBM with many Gibbs steps"][0](), new Rbm(few, { gibbsSteps: 1000 })];
  let aborts = 0;
  while (model.status().step === 1) await model.step({ signal: abortedAtFirstPause() }).catch(() => aborts++);
  assert.ok(aborts > 5);
  assert.deepEqual(model.save(), (await stepped(undisturbed, 2)).save());
});

test("an unfinished step gives way to any other call", async () => {
  const [make] = LONG["an RBM with many Gibbs steps"];
  const [model, undisturbed] = [await make(), await make()];
  const abort = () => assert.rejects(model.step({ signal: abortedAtFirstPause() }), /Enough/);
  await abort();
  assert.deepEqual(await model.infer(few), await undisturbed.infer(few));
  await Promise.all([abort(), model.update({ learningRate: 0.2 }), undisturbed.update({ learningRate: 0.2 })]);
  assert.deepEqual((await stepped(model, 3)).save(), (await stepped(undisturbed, 3)).save());
  await abort();
  model.free();
  await assert.rejects(model.step(), { code: "freed" });
});

test("a long sweep can be aborted too", async () => {
  const [machine, undisturbed] = [1, 2].map(() => new Hamming(digits, { search: false }));
  await assert.rejects(machine.sweep(3, { signal: abortedAtFirstPause() }), /Enough/);
  assert.deepEqual(machine.save(), undisturbed.save());
  await Promise.all([machine.sweep(2), undisturbed.sweep(2)]);
  assert.deepEqual(machine.save(), undisturbed.save());
});

test("create gives what the constructor does, and can be aborted", async () => {
  for (const [Model, data, options] of [
    [Hfm, few.slice(0, 300), { features: 24, start }],
    [Mixture, digits, { classes: 8 }],
  ]) {
    assert.deepEqual((await Model.create(data, options)).save(), new Model(data, options).save());
    await assert.rejects(Model.create(data, options, { signal: abortedAtFirstPause() }), /Enough/);
    await assert.rejects(Model.create(data, { seed: -1 }), { code: "invalid-setting" });
  }
});

test("progress rises from nothing to the whole, and passes through the middle", async () => {
  const data = Dataset.synthetic({ rows: 200 }).data.flipped(0.1);
  const models = [
    new Hfm(data, { features: 6 }),
    new Hfm(data, { method: "all-at-once" }),
    new Hamming(data, { patience: 20, upperCodes: [3] }),
    new Rbm(data, { features: 3, growEvery: 2, epochs: 4 }),
    new Mixture(data),
  ];
  for (const model of models) {
    const shares = [model.progress];
    await model.fit({ onProgress: () => shares.push(model.progress) });
    assert.ok(shares[0] < 0.01 && shares.at(-1) === 1 && shares.slice(0, -1).every((share) => share >= 0 && share < 1));
    assert.ok(shares.some((share) => share > 0.3 && share < 0.7));
  }
});

test("a run is the same with a helper in another thread, or with one whose reply is missing, late or damaged", async () => {
  const source = `
    import { parentPort } from "node:worker_threads";
    import { help, init } from ${JSON.stringify(import.meta.resolve("hidden-bits"))};
    await init();
    parentPort.on("message", (job) => parentPort.postMessage(help(job)));`;
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(source)}`));
  let jobs = 0;
  const inThread = async (job) => {
    jobs++;
    worker.postMessage(job);
    return (await once(worker, "message"))[0];
  };
  const faulty = [() => Promise.reject(new Error("Gone.")), async () => "nonsense", async (job) => help(job).slice(9)];
  const [data, runs] = [digits.slice(0, 6000), []];
  const first = new Hfm(data, { features: 24, start }).save();
  let latest;
  const late = async (job) => {
    const earlier = latest;
    latest = help(job);
    return earlier;
  };
  const damaging = async (job) => help(job).map((byte, at, { length }) => (at === length >> 1 ? byte ^ 16 : byte));
  for (const helpers of [[], [inThread], faulty, [late], [damaging]]) {
    const model = Object.assign(load(first, data), { helpers });
    runs.push([(await stepped(model, 6)).save(), await model.likelihood(few.slice(0, 600))]);
  }
  await worker.terminate();
  assert.ok(jobs > 3, "Each E-step and the likelihood are shared.");
  assert.deepEqual(runs.slice(1), Array(4).fill(runs[0]));
  assert.throws(() => help(first), { code: "invalid-data", message: /not a helper's job/ });
});

test("an abort does not wait for a silent helper, and the step carries on without it", async () => {
  const [model, undisturbed] = [1, 2].map(() => new Hfm(few, { features: 24, start }));
  const controller = new AbortController();
  const silent = () => {
    setTimeout(() => controller.abort(new Error("Enough.")));
    return new Promise(() => {});
  };
  model.helpers = [silent];
  await assert.rejects(model.fit({ signal: controller.signal }), /Enough/);
  model.helpers = [];
  const { step } = await model.step();
  assert.deepEqual(model.save(), (await stepped(undisturbed, step)).save());
});

test("a likelihood can be aborted, and outlasts a silent helper", async ({ mock }) => {
  for (const model of [
    new Mixture(digits, { classes: 12 }),
    new Rbm(few, { features: 30 }),
    new Hfm(few, { features: 24, start }),
  ]) {
    await assert.rejects(model.likelihood(digits, { signal: abortedAtFirstPause() }), /Enough/);
    assert.ok((await model.likelihood(few.slice(0, 5))).marginal < 0);
  }
  const [model, rows] = [new Hfm(few.slice(0, 10), { features: 24, start }), few.slice(0, 600)];
  const wanted = await model.likelihood(rows);
  const silentUntil = (event) => () => new Promise(() => setImmediate(event));
  const controller = new AbortController();
  model.helpers = [silentUntil(() => controller.abort(new Error("Enough.")))];
  await assert.rejects(model.likelihood(rows, { signal: controller.signal }), /Enough/);
  mock.timers.enable({ apis: ["setTimeout"] });
  model.helpers = [silentUntil(() => mock.timers.tick(60_000))];
  assert.deepEqual(await model.likelihood(rows), wanted);
});

test("a signal that is already aborted lets no step be taken, however short", async () => {
  const data = few.slice(0, 50);
  for (const work of [new Hamming(data), new Comparison(data)]) {
    const before = work.status();
    await assert.rejects(work.step({ signal: AbortSignal.abort(new Error("Enough.")) }), /Enough/);
    assert.deepEqual(work.status(), before);
  }
});

test("a data set can be freed while work on it is under way", async () => {
  for (const Model of [Hfm, Mixture]) {
    const data = few.slice(0, 50);
    const made = Model.create(data);
    data.free();
    assert.equal((await made).rows, 50);
  }
  const [model, rows] = [new Hfm(few.slice(0, 10), { features: 24, start }), few.slice(0, 600)];
  const wanted = await model.likelihood(rows);
  const freed = [];
  model.helpers = [async () => void freed.push(rows.free())];
  assert.deepEqual(await model.likelihood(rows), wanted);
  assert.equal(freed.length, 1);
});
