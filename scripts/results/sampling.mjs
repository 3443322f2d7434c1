import { Assessment, Hfm } from "hidden-bits";
import { benchmarkTable, hasRealData, images } from "../lib/datasets.mjs";
import { each, extra, fitted, fixed, list, NEEDS_DATA } from "./support.mjs";

const FEATURES = 31;
const PRIORS = {
  "The paper's prior, g = ln 2": {},
  "The paper's prior, g = 0.3": { g: 0.3 },
  "A learned rate for each bit": { latentPrior: "bernoulli" },
};

async function scored({ train, test }, settings) {
  const model = await fitted(new Hfm(train, { method: "monte-carlo", features: FEATURES, ...settings }));
  const { marginal, standardError } = await model.likelihood(test);
  const { score } = await new Assessment(model, { heldOut: test.slice(0, 500) }).fit();
  return {
    marginal,
    cell: `${fixed(marginal)}${standardError ? ` ± ${fixed(standardError)}` : ""}; ${fixed(score.mean, 4)}`,
  };
}

export default async function () {
  const test = images("mnist-12-test", 1000).data;
  const tables = [
    ...[3000, 60_000].map((rows) => ({ name: "MNIST", train: images("mnist-12-train", rows).data, test })),
    ...["nltcs", "dna"]
      .filter(() => hasRealData)
      .map((name) => ({ name: name.toUpperCase(), ...benchmarkTable(name) })),
  ];
  const columns = await each(tables, (table) => each(Object.values(PRIORS), (settings) => scored(table, settings)));
  const headings = tables.map(({ name, train }) => `${name}, ${train.rows.toLocaleString("en")} × ${train.columns}`);
  const costs = columns.map(([fixedPrior, , learned]) => learned.marginal - fixedPrior.marginal);
  return {
    title: "A fixed prior against a learned one",
    method: `The paper has no control for its prior. Here each model has ${FEATURES} features and is fitted by [Monte Carlo EM](hfm.md#monte-carlo-em), once, so that only the prior differs. With a learned rate for each bit, the model is an ordinary sigmoid belief network. Each entry gives the log-likelihood of held-out rows, with the standard error of its annealed estimate, and then the [score](comparing.md#one-score) of hidden cells.${hasRealData ? "" : ` NLTCS and DNA: ${NEEDS_DATA}`}`,
    findings: [
      extra(
        "How many nats a row does learning the prior gain over g = ln 2?",
        `${list(costs)}, in the order of the columns below`,
      ),
    ],
    tables: [
      [
        ["Prior", ...headings],
        ...Object.keys(PRIORS).map((name, row) => [name, ...columns.map((column) => column[row].cell)]),
      ],
    ],
  };
}
