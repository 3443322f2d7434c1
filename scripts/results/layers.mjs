import { Dataset, Hamming, neighbourAgreement } from "hidden-bits";
import { images } from "../lib/datasets.mjs";
import { each, extra, finding, fitted, median, percent, range } from "./support.mjs";

const SEEDS = range(9).map((seed) => seed + 11);
const CHAIN = { search: false, burnIn: 1000, samples: 300 };
const MACHINES = {
  "One layer, plain chain": CHAIN,
  "One layer, with our search": { ...CHAIN, search: true },
  "Two layers, one bit at a time": { ...CHAIN, upperCodes: [10] },
  "Two layers, layer-wise": { ...CHAIN, upperCodes: [10], scheme: "layerwise" },
  "Two layers, with our search": { ...CHAIN, upperCodes: [10], search: true },
  "Two layers, joint updates": { ...CHAIN, upperCodes: [10], scheme: "joint" },
};

async function handwriting() {
  const all = images("mnist-28-train");
  const rows = range(all.data.rows)
    .filter((row) => [2, 7, 9].includes(all.labels[row]))
    .slice(0, 200);
  const [data, labels] = [all.data.select(rows), rows.map((row) => all.labels[row])];
  const machine = await fitted(
    new Hamming(data, {
      kind: "signed",
      codes: 30,
      upperCodes: [6],
      scheme: "layerwise",
      search: false,
      lambda: 0.3,
      burnIn: 200,
    }),
  );
  const [first, second] = [0, 1].map((layer) => data.errorRate(machine.reconstruction({ layer })));
  const blank = data.errorRate(new Float32Array(200 * 784));
  const agreement = [30, 6].map((width, layer) =>
    percent(neighbourAgreement(machine.meanLatents({ layer }), width, labels), 0),
  );
  return finding(
    "Appendix A",
    "200 images of 2, 7 and 9 are rebuilt from 30 units, and from 6 above them",
    `Signed, trained layer-wise: ${percent(first)} of pixels wrong from layer 1 and ${percent(second)} from layer 2, where a blank picture has ${percent(blank)}. A row's nearest neighbour is the same digit for ${agreement.join(" and ")}`,
    first < second && second < blank,
  );
}

export default async function () {
  const clean = Dataset.synthetic({ rows: 500 }).data;
  const corruptions = [(seed) => clean.flipped(0.3, seed), (seed) => clean.hidden(0.7, seed)];
  const errors = await each(Object.values(MACHINES), (options) =>
    each(corruptions, (corrupt) =>
      each(SEEDS, async (seed) =>
        clean.errorRate((await fitted(new Hamming(corrupt(seed), { ...options, seed }))).reconstruction()),
      ),
    ),
  );
  const medians = errors.map((byCorruption) => byCorruption.map(median));
  const best = (rows, column) => Math.min(...rows.map((row) => row[column]));
  const [one, two, joint] = [medians.slice(0, 2), medians.slice(2), medians.at(-1)];
  const cell = (values) =>
    `${percent(median(values), 2)} (${percent(Math.min(...values), 2)}–${percent(Math.max(...values), 2)})`;
  return {
    title: "Several layers",
    method: `The data is 500 calculator digits. The machines are minimal, with 7 codes in the first layer and 10 in the second. Each runs ${CHAIN.burnIn} sweeps and keeps ${CHAIN.samples} more. The table gives the median share of wrong pixels over ${SEEDS.length} seeds, and its range.`,
    findings: [
      await handwriting(),
      extra(
        "Does a second layer help with 30% of pixels flipped?",
        `${percent(joint[0], 2)} wrong with joint updates, against ${percent(best(one, 0), 2)} for the better single layer`,
      ),
      extra(
        "Does a second layer help with 70% of pixels missing?",
        `At best ${percent(best(two, 1), 2)} wrong with two layers, and ${percent(best(one, 1), 2)} with one`,
      ),
    ],
    tables: [
      [
        ["Machine", "30% flipped", "70% missing"],
        ...Object.keys(MACHINES).map((name, row) => [name, ...errors[row].map(cell)]),
      ],
    ],
  };
}
