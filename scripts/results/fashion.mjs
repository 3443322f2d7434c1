import { cosines, Hfm, Rbm } from "hidden-bits";
import { images } from "../lib/datasets.mjs";
import { extra, finding, fitted, fixed, mean, percent, rms, rowsOf } from "./support.mjs";

const OPTIONS = { method: "all-at-once", rounds: 12, block: 256, learningRate: 0.05 };

/** The mean share of pixels in which a picture differs from the nearest of some others. */
function distance(pictures, others) {
  const differences = (a, b) => a.reduce((count, x, j) => count + (x !== b[j]), 0);
  return mean(pictures.map((picture) => Math.min(...others.map((other) => differences(picture, other))))) / 784;
}

/** One way alone would reward a model that only ever draws one easy picture. */
function bothWays(probabilities, real) {
  const generated = rowsOf(probabilities.map(Math.round), 784);
  const [out, back] = [distance(generated, real), distance(real, generated)];
  return { total: out + back, text: `${percent(out)} and ${percent(back)}` };
}

function duplicates(weights) {
  const alike = rowsOf(cosines(weights, weights, 784), weights.length / 784);
  return alike.filter((row, i) => row.some((cosine, k) => k !== i && cosine > 0.9)).length;
}

export default async function () {
  const { data } = images("fashion-train");
  const together = await fitted(new Hfm(data, { ...OPTIONS, features: 100 }));
  const megabytes = process.resourceUsage().maxRSS / 1024;
  const half = await fitted(new Hfm(data, { ...OPTIONS, features: 50 }));
  const continued = await fitted(
    new Hfm(data, { ...OPTIONS, features: 100, start: { bias: half.bias(), weights: half.weights() } }),
  );
  const rbm = await fitted(new Rbm(data.slice(0, 10000), { features: 100, gibbsSteps: 5, epochs: 15 }));

  const test = images("fashion-test").data;
  const real = rowsOf(test.slice(0, 1000).values(), 784);
  const [a, b, c] = [together, continued, rbm].map((model) => bothWays(model.generate(200).probabilities, real));
  const halves = (model) => rowsOf(model.weights(), 50 * 784).map(rms);
  const [[early, late], [rbmEarly, rbmLate]] = [halves(continued), halves(rbm)];
  const [twinsTogether, twinsContinued] = [together, continued].map((model) => duplicates(model.weights()));
  return {
    title: "All features at once, on Fashion-MNIST (Fig. 8)",
    method:
      `The figure's caption says EMNIST and the text says Fashion-MNIST. We use all 60,000 rows of Fashion-MNIST. Each HFM takes ${OPTIONS.rounds} rounds, ` +
      `assigning in blocks of ${OPTIONS.block}, at a learning rate of ${OPTIONS.learningRate} where the paper has 0.01. The RBM is scaled down from 100 epochs of CD-50 to 15 of CD-5, on 10,000 rows. ` +
      "Generated images get two scores, each a mean share of differing pixels. The first compares each of 200 generated images with the nearest of 1,000 test images. The second compares each test image with the nearest of the 200.",
    findings: [
      finding(
        "Fig. 8A",
        "Of 100 features learned together, several are near duplicates",
        `${twinsTogether} have a cosine above 0.9 with another; ${twinsContinued} when 50 are learned first`,
        twinsTogether >= 3,
      ),
      finding(
        "Fig. 8B",
        "Fifty features learned first are sharper than the fifty added later",
        `Root mean square weights of ${fixed(early)} and ${fixed(late)}`,
        early > late,
      ),
      finding(
        "Fig. 8, A₁ and B₁",
        "Learning all together generates better images",
        `${a.text}, against ${b.text}; 200 real images score ${bothWays(test.slice(1000, 1200).values(), real).text}`,
        a.total < b.total,
      ),
      finding("Fig. 8, C₁", "After 300 Gibbs steps from noise, the RBM's images are poorer", c.text, c.total > a.total),
      finding(
        "Fig. 8C",
        "The RBM's features have no order",
        `Root mean square weights of ${fixed(rbmEarly)} in the first half and ${fixed(rbmLate)} in the second`,
        Math.abs(rbmEarly / rbmLate - 1) < 0.15,
      ),
      extra(
        "How much memory do 100 features on 60,000 images need?",
        `${megabytes.toFixed(0)} MB at the peak, for the whole Node process`,
      ),
    ],
  };
}
