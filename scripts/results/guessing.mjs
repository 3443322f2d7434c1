import { Assessment, Comparison, Hfm, Stability } from "hidden-bits";
import { benchmarkTable, hasRealData, images, table } from "../lib/datasets.mjs";
import { each, extra, fitted, fixed, list, NEEDS_DATA, percent } from "./support.mjs";

const NAMES = {
  means: "Column means",
  mixture: "Bernoulli mixture",
  "soft-em": "HFM, soft EM",
  "monte-carlo": "HFM, Monte Carlo EM",
  "belief-network": "Belief network",
  minimal: "Minimal Hamming",
  "per-column": "Minimal Hamming, rates for each column",
  sparse: "Sparse Hamming",
  rbm: "RBM",
};

const testScore = async (model, heldOut) => (await new Assessment(await fitted(model), { heldOut }).fit()).score.mean;

async function compare({ name, train, test }) {
  const [comparison, began] = [new Comparison(train), process.cpuUsage()];
  const { candidates, best } = await comparison.fit();
  const seconds = process.cpuUsage(began).user / 1e6;
  const cell = (family) => {
    const own = candidates.filter((candidate) => candidate.family === family);
    const { size, score, standardError } =
      family === best.family ? best : own.reduce((a, b) => (b.score > a.score ? b : a));
    const text = `${fixed(score, 4)}${standardError > 0 ? ` ± ${fixed(standardError, 4)}` : ""}${family === "means" ? "" : ` (${size})`}`;
    return family === best.family ? `**${text}**` : text;
  };
  const onTest = async (model) => (test ? fixed(await testScore(model, test), 4) : "no test rows");
  const column = [
    ...Object.keys(NAMES).map(cell),
    await onTest(comparison.best()),
    await onTest(new Hfm(train)),
    `${fixed(seconds, 0)} s`,
  ];
  return { heading: `${name}, ${train.rows.toLocaleString("en")} × ${train.columns}`, column };
}

export default async function () {
  const real = ["nltcs", "dna"]
    .filter(() => hasRealData)
    .map((name) => ({ name: name.toUpperCase(), ...benchmarkTable(name) }));
  const digits = {
    name: "MNIST",
    train: images("mnist-12-train", 2000).data,
    test: images("mnist-12-test", 1000).data,
  };
  const votes = table("house-votes");
  const results = await each(
    [...real, digits, { name: "House votes", train: votes }, { name: "Zoo", train: table("zoo") }],
    compare,
  );
  const rowNames = [
    ...Object.values(NAMES),
    "The winner, on the test rows",
    "A default HFM, on the test rows",
    "The comparison's time on one core",
  ];

  const { features } = await new Stability(await fitted(new Hfm(votes, { features: 4 }))).fit();
  const wide = await fitted(new Hfm(images("mnist-12-train", 1000).data, { features: 31, tolerance: 0.05 }));
  const tightness = await wide.tightness(digits.test);
  return {
    title: "Guessing hidden cells",
    method: `Neither source scores its model in this way. Each entry is the best candidate of a family in a default [comparison](comparing.md). It gives the score in nats per hidden cell of held-out rows, the standard error of its difference from the leader, and the size in brackets. The winner is in bold. NLTCS and DNA are the first rows of two public density-estimation benchmarks, as prepared by Lowd and Davis and by Van Haaren and Davis.${hasRealData ? "" : ` Those two: ${NEEDS_DATA}`}`,
    findings: [
      extra(
        "How stable are four features of the House votes?",
        `Mean cosines with 20 bootstrap refits: ${list(features.map(({ cosine }) => cosine))}`,
      ),
      extra(
        "How tight is the search at 31 features?",
        `After a quick fit to 1,000 digits, the default beam matches one of ${tightness.beam.toLocaleString("en")} on ${percent(tightness.bestFound, 0)} of ${tightness.rows} held-out rows. Its joint is ${fixed(tightness.jointGap)} lower, and its marginal ${fixed(tightness.marginalGap)}`,
      ),
    ],
    tables: [
      [
        ["Model", ...results.map(({ heading }) => heading)],
        ...rowNames.map((name, row) => [name, ...results.map(({ column }) => column[row])]),
      ],
    ],
  };
}
