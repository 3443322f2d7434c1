import { Rbm } from "hidden-bits";
import { emnist, hasRealData, images } from "../lib/datasets.mjs";
import { each, extra, finding, fitted, fixed, NEEDS_DATA, percent, range } from "./support.mjs";

export default async function () {
  const rbm = await fitted(new Rbm(images("mnist-28-train").data, { features: 100, gibbsSteps: 5, epochs: 25 }));
  const typical = await rbm.stateWeight();
  const letters = hasRealData ? [emnist().select(range(2000).map((row) => 5 * row))] : [];
  const [digits, clothes, real] = await each(
    [images("mnist-28-test").data, images("fashion-test").data.slice(0, 2000), ...letters],
    async (data) => ({
      error: data.errorRate(await rbm.restore(data)),
      blank: data.errorRate(new Float32Array(data.rows * 784)),
      rarity: ((await rbm.stateWeight(data)) - typical) / Math.LN10,
    }),
  );
  const errors = ({ error, blank }) => `${percent(error)} of pixels wrong, where a blank picture has ${percent(blank)}`;
  const onLetters = real && [
    finding(
      "Fig. 9",
      "An RBM trained on digits reproduces EMNIST letters reasonably well",
      `${errors(real)}. On unseen digits, ${percent(digits.error)}`,
      real.error < real.blank / 2,
    ),
    finding(
      "Fig. 9",
      "The letters' clamped states are about 10⁻⁵² times as likely as the digits'",
      `The base-10 logarithm of the ratio is ${fixed(real.rarity, 0)}`,
      Math.abs(real.rarity + 52) < 26,
    ),
  ];
  return {
    title: "An RBM on data that it never saw (Fig. 9)",
    method:
      "The RBM has 100 hidden units and learns from 10,000 binarised MNIST digits. Its training is scaled down from 100 epochs of CD-100 to 25 of CD-5. Each other set has 2,000 rows.",
    findings: [
      ...(onLetters ?? [finding("Fig. 9", "An RBM trained on digits reproduces EMNIST letters", NEEDS_DATA, null)]),
      extra(
        "The same on Fashion-MNIST",
        `${errors(clothes)}. The logarithm of the ratio is ${fixed(clothes.rarity, 0)}`,
      ),
    ],
  };
}
