import { featureDistances, Hfm, labelInformation, Rbm } from "hidden-bits";
import { images } from "../lib/datasets.mjs";
import { finding, fixed, growthPath, list, mean, percent, rms, rowsOf, sum } from "./support.mjs";

const FEATURES = 31;
const TOLERANCE = 0.005;
const STAGES = [8, 16, 24];

export default async function () {
  const { data, labels } = images("mnist-12-train");
  const hfm = new Hfm(data, { features: FEATURES, growth: "paper", tolerance: TOLERANCE });
  const path = await growthPath(hfm, () => hfm.weights());
  const rbm = new Rbm(data, { features: 1, epochs: 5 });
  const rbmPath = [];
  while (rbmPath.length < FEATURES) {
    await rbm.addFeatures(Math.min(rbmPath.length, 1));
    await rbm.fit();
    rbmPath.push(rbm.weights());
  }
  const [ours, theirs] = [path, rbmPath].map((all) =>
    STAGES.map((n) => mean(featureDistances(all[n - 1], all.at(-1), 144))),
  );
  const strengths = rowsOf(hfm.weights(), 144).map(rms);
  const [first, last] = [strengths.slice(0, 8), strengths.slice(-8)].map(mean);
  const information = labelInformation(hfm.latents(), FEATURES, labels);
  const early = sum(information.slice(0, 8)) / sum(information);
  return {
    title: "The same with the paper's growth rule (Figs. 5 and 6)",
    method: `The section above uses our default rule, whose relabelling complements and renumbers features, so that they seem to move more. This is the fairer test of the paper. It has all 60,000 rows and a tolerance of ${TOLERANCE}, and the RBM gains a unit every 5 epochs of CD-1.`,
    findings: [
      finding(
        "Fig. 5, right",
        "The HFM's features barely move as more are added, while an RBM's are disturbed",
        `Mean distance from the final features, at ${STAGES.join(", ")} features: HFM ${list(ours)}; RBM ${list(theirs)}`,
        ours.every((distance, stage) => distance < theirs[stage]),
      ),
      finding(
        "Fig. 6",
        "Features weaken with their order",
        `Root mean square weight: ${fixed(first)} in the first 8, ${fixed(last)} in the last 8`,
        first > last,
      ),
      finding(
        "Fig. 6, right",
        "Information on the digit sits mostly in the first features",
        `The first 8 of 31 hold ${percent(early, 0)} of the summed mutual information`,
        early > 0.5,
      ),
    ],
  };
}
