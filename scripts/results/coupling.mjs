import { featureDistances, Hfm, overlap } from "hidden-bits";
import { images } from "../lib/datasets.mjs";
import { each, finding, fitted, fixed, growthPath, list, mean } from "./support.mjs";

const COUPLINGS = [0.1, 0.4, 0.7, 1, 1.5, 2.5];
const CRITICAL = 2;
const OPTIONS = { growth: "paper", features: 14, tolerance: 0.002 };

export default async function () {
  const [{ data }, test] = [images("mnist-12-train"), images("mnist-12-test").data];
  const runs = await each(COUPLINGS, async (g) => {
    const hfm = new Hfm(data, { ...OPTIONS, g });
    const heldOut = await growthPath(hfm, async () => (await hfm.likelihood(test)).joint);
    return {
      g,
      joint: hfm.status().joint,
      half: heldOut[6],
      heldOut: heldOut.at(-1),
      divergence: hfm.occupancy().divergence,
      latents: hfm.latents(),
      weights: hfm.weights(),
    };
  });
  const [weak, critical, strong] = [runs[0], runs[CRITICAL], runs.at(-1)];
  // The overlap of two fits, over the geometric mean of each one's with itself.
  const likeness = (a, b) =>
    overlap(a.latents, b.latents) / Math.sqrt(overlap(a.latents, a.latents) * overlap(b.latents, b.latents));
  const steps = runs.slice(1).map((run, index) => likeness(runs[index], run));
  const drifts = runs.map(({ weights }) =>
    mean(featureDistances(weights.slice(0, 8 * 144), critical.weights, 144, { eitherSign: true })),
  );
  const [whole, ...parts] = await each([60000, 15000, 30000], async (rows) =>
    (await fitted(new Hfm(data.slice(0, rows), { ...OPTIONS, features: 12 }))).weights(),
  );
  const [first, last] = [
    [0, 4],
    [8, 12],
  ].map((span) =>
    parts.map((weights) => mean(featureDistances(weights, whole, 144, { eitherSign: true }).slice(...span))),
  );
  const across = (key) =>
    `${list([weak, critical, strong].map((run) => run[key]))} at g = ${weak.g}, ${critical.g}, ${strong.g}`;
  return {
    title: "The coupling g, and the number of rows (Figs. 3 to 6)",
    method:
      "These runs use the paper's growth rule and all 60,000 rows of reduced MNIST. They are scaled down to 14 features, so that every E-step is exact. Fig. 5 uses 12 features. Distances are those of eq. 26, between features with the same number, whatever their signs.",
    findings: [
      finding(
        "Fig. 3",
        "The in-sample joint likelihood is level below ln 2, and falls above it",
        across("joint"),
        Math.abs(weak.joint - critical.joint) < (critical.joint - strong.joint) / 3,
      ),
      finding(
        "Fig. 3",
        "The out-of-sample joint likelihood rises with g, then levels off",
        across("heldOut"),
        critical.heldOut > weak.heldOut && strong.heldOut > critical.heldOut - 0.5,
      ),
      finding(
        "Fig. 3, inset",
        "Below ln 2, more features lower the out-of-sample likelihood",
        `At g = ${weak.g}: ${fixed(weak.half)} with 7 features, ${fixed(weak.heldOut)} with 14`,
        weak.heldOut < weak.half,
      ),
      finding(
        "Fig. 4, left",
        "The occupied states are far from the prior below ln 2, and close above it",
        `KL(q‖p) is ${across("divergence")}`,
        weak.divergence > critical.divergence && critical.divergence > strong.divergence,
      ),
      finding(
        "Fig. 4, right",
        "The representation changes abruptly below ln 2, and smoothly above it",
        `Normalised overlap of neighbouring values of g: ${list(steps)}`,
        mean(steps.slice(CRITICAL)) > mean(steps.slice(0, CRITICAL)) + 0.1,
      ),
      finding(
        "Fig. 5, left",
        "Low-order features converge with fewer rows",
        `From the 60,000-row fit, at 15,000 and 30,000 rows: features 1–4 are ${list(first)} away, features 9–12 ${list(last)}`,
        mean(first) < mean(last),
      ),
      finding(
        "Fig. 6, left",
        "The first eight features change very little with g",
        `Mean distance from those at g = ${critical.g}: ${list(drifts.filter((_, index) => index !== CRITICAL))}`,
        Math.max(...drifts) < 0.2,
      ),
    ],
    tables: [
      [
        ["g", "Joint, training", "Joint, held out", "KL(q‖p)"],
        ...runs.map((run) => [run.g, fixed(run.joint), fixed(run.heldOut), fixed(run.divergence)]),
      ],
    ],
  };
}
