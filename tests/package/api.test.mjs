import assert from "node:assert/strict";
import { test } from "node:test";
import { cosines, Dataset, Hamming, Hfm, init, load, Rbm, randomSeed, settings } from "hidden-bits";

const beforeInit = await Promise.resolve()
  .then(() => Dataset.fromArray([0], 1, 1))
  .catch((error) => error.message);
await init();
const digits = Dataset.synthetic({ pattern: "digits", rows: 200 }).data;
const noisy = digits.flipped(0.1);

test("use before init() says what to do", () => assert.match(beforeInit, /Await init\(\) first/));

test("arrays are copies, in both directions", () => {
  const cells = Float32Array.of(0, 0.25, Number.NaN, 1);
  const data = Dataset.fromArray(cells, 2, 2);
  cells.fill(1);
  data.values().fill(1);
  assert.deepEqual([...data.values()], [0, 0.25, Number.NaN, 1]);
  assert.deepEqual([data.rows, data.columns, data.missingCells], [2, 2, 1]);
  assert.deepEqual([...Dataset.fromPacked(Uint8Array.of(0b1010_0000, 0b0110_0000), 2, 3).values()], [1, 0, 1, 0, 1, 1]);
});

test("the HFM recovers planted features, and infers, restores and generates", async () => {
  const { data, truth } = Dataset.synthetic({ pattern: "four-features", rows: 4000 });
  const hfm = new Hfm(data, { features: 4, g: 0.7 });
  const phases = [];
  const end = await hfm.fit({ onProgress: ({ phase }) => phases.push(phase) });
  assert.deepEqual(phases.slice(0, 4), ["grow", "m-step", "e-step", "m-step"]);
  assert.equal(phases.length, end.step);
  const similarity = cosines(hfm.weights(), truth, 144);
  for (const feature of [0, 1, 2, 3]) assert.ok(similarity[5 * feature] > 0.97);

  const likelihood = await hfm.likelihood();
  assert.ok(
    likelihood.exact && likelihood.marginal > likelihood.joint && Math.abs(likelihood.joint - end.joint) < 1e-3,
  );
  const drawn = hfm.generate(500);
  assert.ok(Dataset.fromArray(drawn.latents, 500, 4).errorRate(await hfm.infer(drawn.data)) < 0.05);
  assert.deepEqual(await hfm.restore(data.slice(3, 5)), hfm.reconstruction({ start: 3, end: 5 }));

  const copy = new Hfm(data, { features: 4, g: 0.7, start: { bias: hfm.bias(), weights: hfm.weights() } });
  assert.deepEqual(await copy.likelihood(), likelihood);
  assert.deepEqual(await hfm.step(), { ...end, phase: "done", changed: 0 });
});

test("the Hamming Machine denoises its own rows and new ones", async () => {
  const machine = new Hamming(noisy, { kind: "minimal", codes: 7, codeRate: 0.1 });
  assert.equal(machine.settings.codePrior, "bernoulli");
  const bit = await machine.stepBit();
  assert.deepEqual([bit.phase, bit.index, bit.code, bit.values], ["latents", 0, 0, [0, 1]]);
  assert.equal((await machine.fit()).samples, settings.hamming.samples.default);
  assert.ok(digits.errorRate(machine.reconstruction()) < 0.005);
  assert.ok(digits.errorRate(await machine.restore(digits.flipped(0.05, 2).hidden(0.3))) < 0.01);
  const sizes = [machine.codes(), machine.meanCodes(), machine.meanLatents(), await machine.infer(digits.slice(0, 3))];
  assert.deepEqual(
    sizes.map((values) => values.length),
    [7 * 170, 7 * 170, 200 * 7, 3 * 7],
  );
});

for (const [name, make] of Object.entries({
  Hfm: () => new Hfm(noisy, { features: 12 }),
  Hamming: () => new Hamming(noisy),
})) {
  test(`${name}: a timer can cancel a fit, which then carries on to the same end`, async () => {
    const [whole, interrupted] = [make(), make()];
    const controller = new AbortController();
    setTimeout(() => controller.abort());
    await assert.rejects(interrupted.fit({ signal: controller.signal }), { name: "AbortError" });
    assert.equal(interrupted.status().done, false);
    assert.deepEqual(await interrupted.fit(), await whole.fit());
    assert.deepEqual(interrupted.reconstruction(), whole.reconstruction());
  });

  test(`${name}: overlapping calls run in order, and free() waits for them`, async () => {
    const model = make();
    const steps = [model.step(), model.step(), model.step()];
    assert.equal(model.latents({ end: 1 }).constructor, Float32Array);
    model.free();
    assert.deepEqual(
      (await Promise.all(steps)).map(({ step }) => step),
      [1, 2, 3],
    );
    await assert.rejects(model.step(), /has been freed/);
  });
}

test("every model loads as its own class, and carries on as if never saved", async () => {
  for (const model of [new Hfm(noisy, { features: 3 }), new Hamming(noisy, { patience: 3 }), new Rbm(noisy)]) {
    for (let steps = 0; steps < 5; steps++) await model.step();
    const again = load(model.save(), Dataset.fromArray(noisy.values(), noisy.rows, noisy.columns));
    assert.equal(again.constructor, model.constructor);
    assert.deepEqual([again.settings, await again.fit()], [model.settings, await model.fit()]);
    assert.deepEqual(again.reconstruction(), model.reconstruction());
    assert.throws(() => load(model.save(), digits), /other values. Load it with its own data set/);
  }
});

test("sweep() takes the same path as step()", async () => {
  const [swept, stepped] = [new Hamming(noisy), new Hamming(noisy)];
  await swept.sweep(0);
  await swept.sweep(2);
  for (let phase = 0; phase < 6; phase++) await stepped.step();
  assert.deepEqual(swept.codes(), stepped.codes());
});

test("with no WebGPU, the gpu backend carries on on the CPU and says why", async () => {
  const [onGpu, onCpu] = ["gpu", "cpu"].map((backend) => new Hfm(noisy, { features: 2, backend }));
  assert.deepEqual(await onGpu.fit(), await onCpu.fit());
  assert.deepEqual(onGpu.backend, {
    backend: "cpu",
    reason: "no-adapter",
    message: "Running on the CPU with SIMD, because WebGPU is not available here.",
    gpuBatches: 0,
  });
});

test("bad input names its cause, and leaves the model usable", async () => {
  assert.throws(() => new Hfm(noisy, { features: 0 }), /features must be a whole number from 1 to 128, but it is 0/);
  assert.throws(() => new Hfm(noisy, { g: "0.7" }), /g must be a number from 0 to 20, but it is "0.7"/);
  assert.throws(() => new Hamming(noisy, { code: 7 }), /no setting called "code". Use one of: kind, codes/);
  assert.throws(() => new Hamming(noisy, 7), /options must be an object/);
  assert.throws(() => new Hamming([0, 1]), /must be a Dataset/);
  assert.throws(() => Dataset.fromArray([[0, 1]], 1, 2), /values\[0\] is not a number/);
  assert.throws(() => Dataset.fromArray([0, 1], -1, 2), /rows must be a whole number/);
  const machine = new Hamming(noisy, { seed: randomSeed() });
  await assert.rejects(machine.infer(Dataset.fromArray([0, 1], 1, 2)), /170 columns, but these rows have 2/);
  await assert.rejects(machine.sweep(1.5), /sweeps must be a whole number/);
  assert.throws(() => machine.latents({ end: 201 }), /end ≤ 200/);
  assert.equal((await machine.step()).phase, "latents");
});
