// The tasks of the EM track.
import type { Classes, Regression } from "hidden-bits";
import type { Core } from "../protocol/toys.ts";
import {
  between,
  bitsOf,
  type Case,
  type Drawing,
  noisyDigits,
  type Point,
  type Python,
  seeded,
  some,
  type Task,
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

const forEachMixture = async (seed: number, make: (of: Classes) => Promise<Case[]>) =>
  (await Promise.all(mixturesOf(seed).map(make))).flat();

/** The two coins of the chapter on why EM works, of which the second is known to be fair. */
const COINS = { heads: [9, 8, 9, 5, 2, 1], tosses: 10, start: 0.58 };
const ROUNDS = COINS.heads.map((heads) => some(COINS.tosses, (toss) => Number(toss < heads)));
const EVEN = [0.5, 0.5];
const muOf = (bias: number) => [bias, 0.5].map((chance) => some(COINS.tosses, () => chance));
const coinsAt = (core: Core, bias: number) =>
  core("coins", {
    heads: COINS.heads,
    tosses: COINS.tosses,
    mu: [bias, 0.5],
    q: COINS.heads.map(() => 0.5),
    secondIsKnown: true,
  });
const coinPlot = async (core: Core, yours: Point[]): Promise<Drawing[]> => [
  {
    type: "plot",
    xLabel: "Coin A’s chance of heads, μ",
    yLabel: "Nats",
    exact: (await coinsAt(core, 0.5)).curve.map(({ mu, likelihood }) => [mu, likelihood]),
    yours,
  },
];

/** Eight iterations of EM on the coins. `step` is a Python expression for the next bias. */
async function climb(python: Python, core: Core, step: string): Promise<Drawing[]> {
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

const responsibilities: Task = {
  slips: [
    ["math.log(pi[k]) + ", "", "The prior has been forgotten. It matters whenever the classes are not equally likely."],
    [
      "math.exp(value - max(logs)) for value in logs]\n    return [joint / sum(joints)",
      "math.exp(value) for value in logs]\n    return [joint",
      "These are the joint probabilities. Divide by their total, so that they add up to 1.",
    ],
    ["else 1 - mu[k][d]", "else 1", "A 0 has a chance too: 1 − μ."],
  ],
  cases: (core, seed) =>
    forEachMixture(seed, async (of) => {
      const fit = await core("classes", of);
      return of.rows.map((x, n) => {
        const [wanted = [], marginal] = [fit.responsibilities[n], Math.exp(fit.logMarginals[n] ?? 0)];
        return {
          calls: [{ args: [x, of.pi, of.mu] }],
          wanted,
          terms: { "Each p(x, k)": wanted.map((share) => share * marginal), "Their total, p(x)": marginal },
        };
      });
    }),
  caption: "EM for one unknown coin, with your E-step. Its dots should climb the log-likelihood to a peak.",
  figure: (python, core) =>
    climb(
      python,
      core,
      "(lambda q: sum(s * sum(x) / len(x) for s, x in zip(q, rounds)) / sum(q))([responsibilities(x, [0.5, 0.5], [[bias] * len(x), [0.5] * len(x)])[0] for x in rounds])",
    ),
};

const m_step: Task = {
  slips: [
    [
      "(counts[k] + 2 * alpha)",
      "(len(rows) + 2 * alpha)",
      "Each mu is divided by all the rows. Divide by the class’s own share of them.",
    ],
    ["(len(rows) + alpha * len(counts))", "1", "pi has not been normalised. It must add up to 1."],
    ["counts[k] + 2 * alpha", "counts[k] + alpha", "The imaginary ones and zeros add 2 × alpha to the count."],
    ["    classes, places", "    alpha = 0\n    classes, places", "The imaginary counts have been forgotten."],
  ],
  cases: (core, seed) =>
    forEachMixture(seed, async (of) => {
      const { bestPi, bestMu } = await core("classes", of);
      const terms = { "Each class’s total share": of.pi.map((_, k) => total(of.q.map((shares) => shares[k] ?? 0))) };
      return [{ calls: [{ args: [of.rows, of.q, of.alpha] }], wanted: [bestPi, bestMu], terms }];
    }),
  caption: "EM for one unknown coin, with your M-step. Its dots should climb the log-likelihood to a peak.",
  figure: (python, core) =>
    climb(python, core, "sum(m_step(rounds, [[share(x), 1 - share(x)] for x in rounds], 0)[1][0]) / len(rounds[0])"),
};

const lower_bound: Task = {
  slips: [
    [" - math.log(q[k])", "", "That is Q. The entropy of the shares is missing."],
    ["- math.log(q[k])", "+ math.log(q[k])", "The entropy has the wrong sign. The joint is divided by the share."],
    ["math.log(pi[k]) + ", "", "The prior has been forgotten. The bound has the joint p(x, k) in it."],
  ],
  cases: (core, seed) =>
    forEachMixture(seed, async (of) => {
      const { bounds, logMarginals } = await core("classes", of);
      return of.rows.map((x, n) => {
        const [q = [], wanted = 0] = [of.q[n], bounds[n]];
        const entropy = total(q.map((share) => (share > 0 ? -share * Math.log(share) : 0)));
        const terms = {
          "The mean of ln p(x, k)": wanted - entropy,
          "The entropy of q": entropy,
          "ln p(x), which it cannot exceed": logMarginals[n] ?? 0,
        };
        return { calls: [{ args: [x, q, of.pi, of.mu] }], wanted, terms };
      });
    }),
  caption:
    "Your bound, with the shares of an E-step at μ = 0.58. It should touch the log-likelihood there, and be beneath it elsewhere.",
  async figure(python, core) {
    const [biases, { rounds }] = [some(27, (index) => 0.4 + index / 50), await coinsAt(core, COINS.start)];
    const driver = "def figure(rounds, q, pi, mu): return sum(lower_bound(x, s, pi, mu) for x, s in zip(rounds, q))";
    const q = rounds.map((round) => round.responsibilities);
    const bounds = await python<number>(
      biases.map((bias) => ({ args: [ROUNDS, q, EVEN, muOf(bias)] })),
      driver,
    );
    return coinPlot(
      core,
      bounds.map((bound, index) => [biases[index] ?? 0, bound]),
    );
  },
};

async function iterated(core: Core, of: Classes, iterations: number): Promise<Classes> {
  if (iterations === 0) return of;
  const { bestPi: pi, bestMu: mu } = await core("classes", {
    ...of,
    q: (await core("classes", of)).responsibilities,
    alpha: 1,
  });
  return iterated(core, { ...of, pi, mu }, iterations - 1);
}

const cluster: Task = {
  needs: ["responsibilities", "m_step"],
  slips: [
    [
      "range(iterations)",
      "range(min(iterations, 1))",
      "Only one iteration takes effect. The E-step must use the newest pi and mu.",
    ],
    ["pi, mu = m_step", "_, mu = m_step", "pi is never updated."],
  ],
  cases: (core, seed) =>
    forEachMixture(seed, (of) =>
      Promise.all(
        [1, 3].map(async (iterations) => {
          const { pi, mu } = await iterated(core, of, iterations);
          return { calls: [{ args: [of.rows, of.pi, of.mu, iterations] }], wanted: [pi, mu] };
        }),
      ),
    ),
  caption: "Six of 48 noisy digits, and the four classes that your EM finds among them in five iterations.",
  async figure(python, core) {
    const { rows, width } = await noisyDigits(
      core,
      some(48, (index) => [0, 2, 4, 7][index % 4] ?? 0),
      0.2,
    );
    const start = rows.slice(0, 4).map((x) => x.map((pixel) => 0.45 + 0.1 * pixel));
    const [[, mu = []] = []] = await python<number[][][]>([{ args: [rows, some(4, () => 0.25), start, 5] }]);
    return [{ type: "pictures", width, rows: { Noisy: rows.slice(0, 6), Start: start, Yours: mu } }];
  },
};

const STATES = some(4, (state) => bitsOf(state, 2));
const PIXEL: Regression = { rows: [20, 20, 20, 20], lit: [2, 16, 9, 15], parameters: [0, 0, 0] };
const gradientArgs = ({ rows, lit, parameters: [a, ...w] }: Regression) => [STATES, rows, lit, a, w];

const gradient: Task = {
  slips: [
    [
      "+= s_i * surprise",
      "-= s_i * surprise",
      "The sign is wrong. The slope is what we saw, minus what the model expects.",
    ],
    ["s_i * surprise", "surprise", "A weight’s slope counts only the states in which its feature is on."],
    ["h = a + sum", "h = sum", "The bias has been left out of the field."],
    ["ones - count /", "ones / count - 1 /", "Each state must count as often as it has pictures."],
  ],
  cases(core, seed) {
    const random = seeded(seed + 1);
    const [count, weight] = [() => Math.round(between(random, 0, 20)), () => between(random, -3, 3)];
    const pixels: Regression[] = [
      { rows: [1, 1, 1, 1], lit: [0, 1, 0, 1], parameters: [0, 0, 0] },
      PIXEL,
      { rows: [5, 1, 8, 3], lit: [0, 0, 0, 0], parameters: [-1, 2, 0.5] },
      { rows: [200, 7, 1, 90], lit: [200, 3, 1, 11], parameters: [6, -6, 1.25] },
      { rows: [20, 25, 30, 35], lit: [count(), count(), count(), count()], parameters: [weight(), weight(), weight()] },
    ];
    return Promise.all(
      pixels.map(async (of) => {
        const { gradient: wanted, fields, chances } = await core("regression", of);
        return {
          calls: [{ args: gradientArgs(of) }],
          wanted,
          terms: { "Each state’s field": fields, "Its chance of a lit pixel": chances },
        };
      }),
    );
  },
  caption: "Q, in small steps along your gradient. It should rise with the exact one.",
  async figure(python, core) {
    const [steps, size] = [15, 0.04];
    const driver = `def figure(states, rows, lit, a, w):
    for _ in range(${steps}):
        yield [a, *w]
        slopes = gradient(states, rows, lit, a, list(w))
        a, *w = [min(max(value + ${size} * slope, -6), 6) for value, slope in zip([a, *w], slopes, strict=True)]`;
    const [path = []] = await python<Regression["parameters"][]>([{ args: gradientArgs(PIXEL) }], driver);
    const yours = await Promise.all(
      path.map(
        async (parameters, step): Promise<Point> => [
          step,
          (await core("regression", { ...PIXEL, parameters })).objective,
        ],
      ),
    );
    const exact: Point[] = [];
    for (let [step, parameters] = [0, PIXEL.parameters]; step < steps; step++) {
      const fit = await core("regression", { ...PIXEL, parameters });
      exact.push([step, fit.objective]);
      parameters = parameters.map((value, index) => value + size * (fit.gradient[index] ?? 0)) as typeof parameters;
    }
    return [{ type: "plot", xLabel: "Steps", yLabel: "Q", exact, yours }];
  },
};

export const emTasks = { responsibilities, m_step, lower_bound, cluster, gradient };
