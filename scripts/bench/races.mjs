// Each race gives its runners: functions that do the work once, and return its time and the quality of its result.
import { Dataset, Hamming, Hfm, load, Rbm } from "hidden-bits";
import { images } from "../lib/datasets.mjs";
import { additiveSampler, generator, minimalSampler } from "./plain-samplers.mjs";

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

const cells = (data) => ({ values: data.values(), rows: data.rows, columns: data.columns });
const array = (data) => [data.values(), data.rows, data.columns];
const digits = (rows) => images("mnist-12-train", rows).data;
const share = (value) => `${(100 * value).toFixed(2)}% wrong`;
const nats = (value) => `${value.toFixed(3).replace("-", "−")} nats`;

function sweepers(machine, plain, data, [ours, theirs]) {
  const runner = (sweeps, sweep, sampler) => async () => ({
    seconds: (await timed(() => sweep(sweeps))).seconds / sweeps,
    quality: data.errorRate(sampler.reconstruction()),
  });
  const plainSweeps = (sweeps) => Array.from({ length: sweeps }, plain.sweep);
  return { ours: runner(ours, (sweeps) => machine.sweep(sweeps), machine), peer: runner(theirs, plainSweeps, plain) };
}

const minimal = {
  work: "Minimal sweep, 1,000 × 1,000, 5 codes",
  peer: "Plain sampler",
  quality: share,
  prepare() {
    const [size, codes, random] = [1000, 5, generator(7)];
    // At this rate, half of the cells are 1.
    const rate = Math.sqrt(1 - 0.5 ** (1 / codes));
    const masks = () =>
      Array.from({ length: size }, () => [1, 2, 4, 8, 16].reduce((mask, bit) => mask + bit * (random() < rate), 0));
    const [rows, columns] = [masks(), masks()];
    const clean = Dataset.fromArray(
      rows.flatMap((row) => columns.map((column) => (row & column ? 1 : 0))),
      size,
      size,
    );
    const noisy = clean.flipped(0.1);
    return sweepers(new Hamming(noisy, { codes }), minimalSampler(cells(noisy), codes, 2.2), clean, [200, 10]);
  },
};

const additive = (kind, entryValues) => ({
  work: `${kind === "signed" ? "Signed" : "Sparse"} sweep, 10,000 × 170, 8 codes`,
  peer: "Plain sampler, cached counts",
  quality: share,
  async prepare() {
    const clean = Dataset.synthetic({ rows: 10_000 }).data;
    const noisy = clean.flipped(0.1);
    const machine = new Hamming(noisy, { kind, codes: 8, patience: 10 });
    // Both start from a searched state. With no samples kept, a reconstruction is that of the latest sweep.
    while ((await machine.step()).stage !== "burn-in");
    const start = { latents: machine.latents(), codes: machine.codes() };
    return sweepers(
      machine,
      additiveSampler(cells(noisy), start, entryValues, machine.status().lambda),
      clean,
      [50, 5],
    );
  },
});

const eStep = {
  work: "Exact E-step, 60,000 × 144, 10 features",
  peer: "NumPy",
  quality: nats,
  async prepare(peers) {
    const [data, model] = [digits(60_000), new Hfm(digits(2000), { features: 10, backend: "cpu" })];
    await model.fit();
    const { joint } = await model.likelihood(data);
    return {
      ours: async () => ({ seconds: (await timed(() => model.infer(data))).seconds, quality: joint }),
      peer: peers.job("e-step", array(data), [[...model.bias(), ...model.weights()], 11, 144]),
    };
  },
};

const fit = {
  work: "Whole HFM fit, 10,000 × 144, 10 features",
  peer: "NumPy",
  quality: nats,
  prepare(peers) {
    const data = digits(10_000);
    async function ours() {
      const { seconds, result } = await timed(() => new Hfm(data, { features: 10, backend: "cpu" }).fit());
      return { seconds, quality: result.objective };
    }
    return { ours, peer: peers.job("fit", array(data), [[10], 1]) };
  },
};

const monteCarlo = {
  work: "Monte Carlo EM, 10 epochs of 60,000 × 144, 31 features, batches of 200",
  peer: "NumPy",
  quality: nats,
  prepare(peers) {
    const [data, features, rounds] = [digits(60_000), 31, 3000];
    async function ours() {
      const { seconds, result } = await timed(async () => {
        const model = new Hfm(data, { method: "monte-carlo", latentPrior: "bernoulli", features, ridge: 1 });
        while ((await model.step()).step < 2 * rounds);
        return model.status();
      });
      return { seconds, quality: result.joint };
    }
    return { ours, peer: peers.job("monte-carlo", array(data), [[features, rounds, 200], 3]) };
  },
};

const rbm = {
  work: "RBM epoch, 60,000 × 144, 31 hidden, batches of 50",
  peer: "scikit-learn",
  quality: share,
  prepare(peers) {
    const [data, options] = [digits(60_000), { features: 31, batchSize: 50, learningRate: 0.05 }];
    async function ours() {
      const { seconds, result: model } = await timed(async () => {
        const model = new Rbm(data, { ...options, training: "pcd", epochs: 1 });
        await model.fit();
        return model;
      });
      return { seconds, quality: data.errorRate(model.reconstruction()) };
    }
    return { ours, peer: peers.job("rbm-epoch", array(data), [Object.values(options), 3]) };
  },
};

const assignment = (peer) => ({
  work: "Exact assignment, 2,000 rows, 31 features",
  peer,
  quality: nats,
  async prepare(peers) {
    const [data, options] = [digits(2000), { method: "all-at-once", features: 31, block: 2000, backend: "cpu" }];
    const trained = new Hfm(data, { ...options, rounds: 10, block: 200, learningRate: 0.2 });
    await trained.fit();
    const [values, weights] = [data.values(), trained.weights()];
    const shuffled = new Hfm(data, { ...options, start: { bias: trained.bias(), weights } });
    const gain = (on, at) =>
      on *
      weights
        .subarray(144 * (at % 31))
        .slice(0, 144)
        .reduce((sum, w, j) => sum + w * values[144 * Math.floor(at / 31) + j], 0);
    async function ours() {
      const model = load(shuffled.save(), data);
      const { seconds } = await timed(() => model.step());
      return { seconds, quality: model.latents().reduce((sum, on, at) => sum + gain(on, at), 0) / data.rows };
    }
    const arrays = [array(data), [weights, 31, 144], [shuffled.latents(), 2000, 31]];
    return { ours, peer: peers.job(`${peer.toLowerCase()}-assignment`, ...arrays) };
  },
});

/** Our own work on an easy table is the peer for the same on a difficult one. */
const missing = {
  work: "Exact E-step, 2,000 × 784, 16 features, a tenth of the cells missing",
  peer: "Ours, with none missing",
  quality: nats,
  async prepare() {
    const data = images("mnist-28-train", 2000).data;
    const model = new Hfm(data, { features: 16, backend: "cpu" });
    await model.fit();
    const runner = async (rows) => {
      const { joint } = await model.likelihood(rows);
      return async () => ({ seconds: (await timed(() => model.infer(rows))).seconds, quality: joint });
    };
    return { ours: await runner(data.hidden(0.1)), peer: await runner(data) };
  },
};

const duplicates = {
  work: "Exact assignment, 4,096 rows of 50 kinds, 31 features",
  peer: "Ours, on distinct rows",
  quality: nats,
  prepare() {
    const data = digits(4096);
    const runner = (rows) => async () => {
      const model = new Hfm(rows, { method: "all-at-once", features: 31, block: 4096, backend: "cpu" });
      const { seconds, result } = await timed(() => model.step());
      return { seconds, quality: result.joint };
    };
    return { ours: runner(data.select(Array.from({ length: 4096 }, (_, row) => row % 50))), peer: runner(data) };
  },
};

export const races = {
  minimal,
  signed: additive("signed", [-1, 1]),
  sparse: additive("sparse", [-1, 0, 1]),
  "e-step": eStep,
  fit,
  "monte-carlo": monteCarlo,
  rbm,
  assignment: assignment("SciPy"),
  lap: assignment("lap"),
  missing,
  duplicates,
};
