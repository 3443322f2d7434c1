// The small mixtures on which the tasks of the EM track are checked, and the figures that several of them drive.
import type { Classes } from "hidden-bits";
import type { Core } from "../protocol/toys.ts";
import {
  between,
  type Drawing,
  type ExactCase,
  noisyDigits,
  type Point,
  type Python,
  seeded,
  some,
  total,
} from "./task.ts";

/** By hand: the smallest, unequal classes with a share of 0, and one class alone. Then some at random. */
const mixturesOf = (seed: number): Classes[] => [
  {
    rows: [[1], [0]],
    pi: [0.5, 0.5],
    mu: [[0.8], [0.4]],
    q: [
      [0.75, 0.25],
      [0.5, 0.5],
    ],
    alpha: 0,
  },
  {
    rows: [
      [1, 0],
      [1, 1],
    ],
    pi: [0.25, 0.75],
    mu: [
      [0.8, 0.5],
      [0.4, 0.1],
    ],
    q: [
      [1, 0],
      [0.25, 0.75],
    ],
    alpha: 1,
  },
  { rows: [[0, 1]], pi: [1], mu: [[0.5, 0.9]], q: [[1]], alpha: 0.5 },
  ...some(5, (index): Classes => {
    const [random, classes, columns] = [seeded(10 * seed + index + 1), 2 + (index % 3), 3 + 4 * index];
    const shares = () => {
      const weights = some(classes, () => 0.1 + random());
      return weights.map((weight) => weight / total(weights));
    };
    const rows = some(3 + index, () => some(columns, () => Number(random() < 0.5)));
    return {
      rows,
      pi: shares(),
      mu: some(classes, () => some(columns, () => between(random, 0.02, 0.98))),
      q: rows.map(shares),
      alpha: index % 2,
    };
  }),
];

export const forEachMixture = async (seed: number, make: (of: Classes) => Promise<ExactCase[]>) =>
  (await Promise.all(mixturesOf(seed).map(make))).flat();

/** The two coins of the chapter on why EM works, of which the second is known to be fair. */
export const COINS = { heads: [9, 8, 9, 5, 2, 1], tosses: 10, start: 0.58 };
export const ROUNDS = COINS.heads.map((heads) => some(COINS.tosses, (toss) => Number(toss < heads)));
export const EVEN = [0.5, 0.5];
export const muOf = (bias: number) => [bias, 0.5].map((chance) => some(COINS.tosses, () => chance));
export const coinsAt = (core: Core, bias: number) =>
  core("coins", {
    heads: COINS.heads,
    tosses: COINS.tosses,
    mu: [bias, 0.5],
    q: COINS.heads.map(() => 0.5),
    secondIsKnown: true,
  });
export const coinPlot = async (core: Core, yours: Point[]): Promise<Drawing[]> => [
  {
    type: "plot",
    xLabel: "Coin A’s chance of heads, μ",
    yLabel: "Nats",
    exact: (await coinsAt(core, 0.5)).curve.map(({ mu, likelihood }) => [mu, likelihood]),
    yours,
  },
];

/** Eight iterations of EM on the coins. `step` is a Python expression for the next bias. */
export async function climb(python: Python, core: Core, step: string): Promise<Drawing[]> {
  const driver = `def figure(rounds, bias):
    share = lambda x: 1 / (1 + 0.5 ** len(x) / bias ** sum(x) / (1 - bias) ** (len(x) - sum(x)))
    for _ in range(8):
        yield bias
        bias = min(max(${step}, 0.01), 0.99)`;
  const [path = []] = await python<number[]>([{ args: [ROUNDS, COINS.start] }], driver);
  return coinPlot(
    core,
    await Promise.all(path.map(async (bias): Promise<Point> => [bias, (await coinsAt(core, bias)).now.likelihood])),
  );
}

export const FOUR_DIGITS = [0, 2, 4, 7];

/** Clusters noisy digits. `fit` is the lines of Python that take pi and mu through five iterations. */
export async function clusterFigure(python: Python, core: Core, fit: string): Promise<Drawing[]> {
  const { rows, width } = await noisyDigits(core, some(12, () => FOUR_DIGITS).flat(), 0.2);
  const start = rows.slice(0, 4).map((x) => x.map((pixel) => 0.45 + 0.1 * pixel));
  const driver = `def figure(rows, pi, mu):
    ${fit}
    return mu`;
  const [mu = []] = await python<number[][]>([{ args: [rows, some(4, () => 0.25), start] }], driver);
  return [{ type: "pictures", width, rows: { Noisy: rows.slice(0, 6), Start: start, Yours: mu } }];
}
