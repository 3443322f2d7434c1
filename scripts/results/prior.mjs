import { cosines, Dataset, Hfm, Prior, saddleMatrix, spectrum } from "hidden-bits";
import { images } from "../lib/datasets.mjs";
import { argmax, each, extra, finding, fixed, growthPath, list, mean, range, rms, rowsOf } from "./support.mjs";

function theoryFindings() {
  const couplings = range(601).map((step) => 0.4 + step / 1000);
  const peaks = [20, 50, 100].map((n) => {
    const heats = couplings.map((g) => new Prior(n, g).summary().specificHeat);
    return { g: couplings[argmax(heats)], scaled: Math.max(...heats) / (n ** 2 / 12) };
  });
  const shared = Math.max(...new Prior(100).mutualInformation().filter((_, index) => index % 101 !== 0));
  const [n, xi] = [6, 2 * Math.exp(-1)];
  const eq11 = (sign) => xi * ((n * xi ** (n - 1) + sign) / (xi ** n + xi - 2) - 1 / (xi - 1));
  const { meanEnergy } = new Prior(n, 1).summary();
  const { values } = spectrum(saddleMatrix(images("mnist-12-train").data), 144);
  return [
    finding(
      "Fig. 1a",
      "The specific heat peaks at g = ln 2 = 0.693, and grows as n²/12",
      `For n = 20, 50, 100 it peaks at g = ${list(
        peaks.map(({ g }) => g),
        3,
      )}, at ${list(peaks.map(({ scaled }) => scaled))} × n²/12`,
      Math.abs(peaks[2].g - Math.LN2) < 0.005 && Math.abs(peaks[2].scaled - 1) < 0.1,
    ),
    finding(
      "Fig. 1b",
      "Features share little information, even at ln 2",
      `At most ${fixed(shared, 3)} bits, for n = 100`,
      shared < 0.1,
    ),
    finding(
      "Eq. 11",
      "The mean energy has nξⁿ⁻¹ − 1 in its numerator",
      `At n = 6 and g = 1 the mean is ${fixed(meanEnergy, 4)}. The equation gives ${fixed(eq11(-1), 4)}, and ${fixed(eq11(1), 4)} with + 1`,
      Math.abs(eq11(-1) - meanEnergy) < 1e-6,
    ),
    finding(
      "Eq. 19",
      "The featureless model is a saddle point",
      `On reduced MNIST, D's eigenvalues run from ${fixed(values.at(-1), 3)} to ${fixed(values[0], 3)}`,
      values[0] > 0 && values.at(-1) < 0,
    ),
  ];
}

async function recover(options, seed) {
  const { data, truth } = Dataset.synthetic({ pattern: "four-features", rows: 6000, seed });
  const heldOut = Dataset.synthetic({ pattern: "four-features", rows: 6000, seed: seed + 100 }).data;
  const hfm = new Hfm(data, { features: 8, g: 0.7, ...options });
  const path = await growthPath(hfm, async ({ joint, features }) => ({
    joint,
    weights: hfm.weights(),
    marginal: features === 4 && (await hfm.likelihood(heldOut)).marginal,
  }));
  const matches = rowsOf(cosines(truth, path[3].weights, 144).map(Math.abs), 4);
  const strengths = rowsOf(hfm.weights(), 144).map(rms);
  return {
    inOrder: matches.every((row, feature) => row[feature] >= 0.98),
    anyOrder: matches.every((row) => Math.max(...row) >= 0.98),
    peaksAtFour: argmax(path.map(({ joint }) => joint)) === 3,
    weakening: strengths[7] < strengths[4],
    marginal: path[3].marginal,
  };
}

export default async function () {
  const seeds = range(10).map((seed) => seed + 1);
  const [paper, ours, soft] = await each([{ growth: "paper" }, {}, { method: "soft", features: 4 }], (options) =>
    each(seeds, (seed) => recover(options, seed)),
  );
  const count = (runs, key) => runs.filter((run) => run[key]).length;
  const both = (key) => `${count(paper, key)} of 10 seeds with the paper's growth rule, ${count(ours, key)} with ours`;
  const marginal = (runs) => fixed(mean(runs.map((run) => run.marginal)), 3);
  return {
    title: "The prior and the four-feature set (Figs. 1 and 2)",
    method:
      "The four-feature runs have 6,000 rows and g = 0.7. A feature is recovered if its cosine with the truth is at least 0.98 in size, at n = 4. Verdicts are for the paper's growth rule.",
    findings: [
      ...theoryFindings(),
      finding(
        "Fig. 2",
        "The first four features are the planted ones",
        `In order: ${both("inOrder")}. In any order: ${count(paper, "anyOrder")} and ${count(ours, "anyOrder")}`,
        count(paper, "anyOrder") >= 8,
      ),
      finding(
        "Fig. 2",
        "The joint likelihood peaks at four features",
        both("peaksAtFour"),
        count(paper, "peaksAtFour") >= 8,
      ),
      finding(
        "Fig. 2",
        "Features beyond the fourth grow weaker",
        `The eighth is weaker than the fifth on ${both("weakening")}`,
        count(paper, "weakening") >= 8,
      ),
      extra(
        "Does soft EM do better than hard EM?",
        `Held-out marginal at n = 4: ${marginal(soft)} soft, ${marginal(ours)} hard. Soft EM finds the features in order on ${count(soft, "inOrder")} of 10`,
      ),
    ],
  };
}
