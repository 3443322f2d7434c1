// A seed gives the same run, to the last bit of the saved model, wherever the core runs. These are the runs compared.
import * as api from "hidden-bits";

const QUICK = { patience: 5, samples: 10, reheats: 1, seed: 7 };
export const RUNS = [
  ["Hamming", { ...QUICK, codePrior: "binomial" }],
  ["Hamming", { ...QUICK, kind: "signed", scheme: "tempering", upperCodes: [3] }],
  ["Hamming", { ...QUICK, kind: "sparse", scheme: "joint", latentPrior: "hfm", codes: 5 }],
  ["Hamming", { ...QUICK, scheme: "reheating", sampler: "gibbs", codePrior: "step-exp" }],
  ["Hamming", { ...QUICK, noise: "per-column", scheme: "reheating", upperCodes: [2] }],
  ["Hfm", { features: 7, exactLimit: 5, backend: "cpu" }],
  ["Hfm", { features: 4, method: "soft", growth: "paper" }],
  ["Hfm", { features: 20, method: "all-at-once", block: 32, rounds: 5, seed: 7 }],
  ["Hfm", { features: 10, method: "monte-carlo", latentPrior: "bernoulli", tolerance: 1 }],
  ["Mixture", { classes: 6, restarts: 2, seed: 7 }],
  ["Rbm", { training: "pcd", features: 5, growEvery: 1, seed: 7 }],
];

/** The digest of each saved model. Browsers are given its source, so it uses nothing from outside. */
export async function fitAll(api, runs, csv) {
  await api.init();
  const [data, digests] = [api.Dataset.parse(new TextEncoder().encode(csv)), []];
  for (const [name, options] of runs) {
    const model = new api[name](data, options);
    await model.fit();
    digests.push([...new Uint8Array(await crypto.subtle.digest("SHA-256", model.save()))].join());
  }
  return digests;
}

await api.init();
const data = api.Dataset.synthetic({ rows: 70 }).data.flipped(0.1).hidden(0.02);

export const CSV = api.toCsv(
  data.values(),
  Array.from({ length: data.columns }, (_, column) => `pixel ${column}`),
);

export const fitInNode = () => fitAll(api, RUNS, CSV);
