// Long runs, and the same work at ten times the rows. Run as a program, it measures one of them.
import { fileURLToPath } from "node:url";
import { Hamming, Hfm, init, Rbm } from "hidden-bits";
import { images } from "../lib/datasets.mjs";
import { output } from "../lib/shell.mjs";
import { timed } from "./races.mjs";

const hfm = (options) => (data) => new Hfm(data, { ...options, backend: "cpu" }).fit();
const sampler = (kind) => (data) => new Hamming(data, { kind, codes: 8, search: false }).fit();

export const sizes = {
  hfm: { work: "HFM, 10 features", fit: hfm({ features: 10 }) },
  "all-at-once": { work: "HFM, 31 features all at once", fit: hfm({ features: 31, method: "all-at-once", rounds: 5 }) },
  "monte-carlo": {
    work: "HFM, 31 features by Monte Carlo EM",
    fit: hfm({ features: 31, method: "monte-carlo", latentPrior: "bernoulli" }),
  },
  minimal: { work: "Minimal machine, 8 codes, no search", fit: sampler("minimal") },
  sparse: { work: "Sparse machine, 8 codes, no search", fit: sampler("sparse") },
  rbm: { work: "RBM, 31 hidden, 20 epochs", fit: (data) => new Rbm(data, { features: 31 }).fit() },
};

export const longRuns = {
  fashion: {
    work: "100 features all at once, Fashion-MNIST",
    set: "fashion-train",
    fit: hfm({ features: 100, method: "all-at-once" }),
  },
};

/** In a process of its own, since WebAssembly never gives memory back. */
export const measure = (name, rows) => JSON.parse(output("node", fileURLToPath(import.meta.url), name, String(rows)));

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const instantiate = WebAssembly.instantiate;
  let memory;
  WebAssembly.instantiate = async (...source) => {
    const made = await instantiate(...source);
    // Node also instantiates a module of its own, which gives no `instance`.
    memory ??= made.instance?.exports.memory;
    return made;
  };
  await init();
  const { set = "mnist-12-train", fit } = { ...sizes, ...longRuns }[process.argv[2]];
  const data = images(set, Number(process.argv[3])).data;
  const { seconds, result } = await timed(() => fit(data));
  console.log(JSON.stringify({ seconds, steps: result.step, megabytes: memory.buffer.byteLength / 1e6 }));
}
