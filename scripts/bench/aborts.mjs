// How long an abort takes to land, at settings where one step takes seconds.
import { Hamming, Hfm, LogisticPca, Mixture, Rbm, Tsne } from "hidden-bits";
import { images } from "../lib/datasets.mjs";

const SECONDS_EACH = 6;
/** Each abort is asked for this long after the fit has been taken up again. */
const GAP_MS = 170;

/** The longest wait from asking for an abort to its landing, over many aborts of one fit. */
async function longestWait(work) {
  let longest = 0;
  for (const end = performance.now() + 1000 * SECONDS_EACH; performance.now() < end; ) {
    const asked = performance.now() + GAP_MS;
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), GAP_MS);
    const last = await work.fit({ signal: controller.signal }).catch((error) => {
      if (!controller.signal.aborted) throw error;
    });
    clearTimeout(timer);
    longest = Math.max(longest, performance.now() - asked);
    if (last) break;
  }
  work.free();
  return longest;
}

export async function measureAborts() {
  const clothes = images("fashion-train").data;
  const points = clothes.slice(0, 5000).values();
  const atOnce = { method: "all-at-once", features: 128, block: 4096, backend: "cpu" };
  const cases = {
    "RBM, 128 hidden, 1,000 Gibbs steps, batches of 1,000": () =>
      new Rbm(clothes, { features: 128, gibbsSteps: 1000, batchSize: 1000 }),
    "Sparse machine, 64 codes": () => new Hamming(clothes, { kind: "sparse", codes: 64, backend: "cpu" }),
    "Minimal machine, 16 codes, 16 temperatures": () =>
      new Hamming(clothes, { codes: 16, scheme: "tempering", temperatures: 16, search: false, backend: "cpu" }),
    "HFM, 20 features": () => new Hfm(clothes, { features: 20, backend: "cpu" }),
    "HFM, 128 features all at once, blocks of 4,096": () => new Hfm(clothes, atOnce),
    "Mixture, 64 classes, by `create`": () => Mixture.create(clothes, { classes: 64 }),
    "Logistic PCA, 32 components": () => new LogisticPca(clothes, { components: 32 }),
    "t-SNE of 5,000 of the pictures": () => new Tsne(points, 784),
  };
  const rows = [];
  for (const [name, make] of Object.entries(cases)) {
    const began = performance.now();
    const made = make();
    const blocked = performance.now() - began;
    rows.push([name, `${blocked.toFixed(0)} ms`, `${(await longestWait(await made)).toFixed(0)} ms`]);
  }
  return rows;
}
