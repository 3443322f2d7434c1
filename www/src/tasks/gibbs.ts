// The tasks of the Gibbs track.
import type { ListedState } from "hidden-bits";
import type { Core } from "../protocol/toys.ts";
import type { Value } from "../python/protocol.ts";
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

interface Problem {
  x: number[];
  codes: number[][];
  lam: number;
  r: number;
}

const digitsOf = (text: string) => [...text].map(Number);
const problem = (codes: string, x: string, lam: number, r: number): Problem => ({
  x: digitsOf(x),
  codes: codes.split(" ").map(digitsOf),
  lam,
  r,
});

const RIVALS = problem("1110 0111", "0110", 2, 0.4);
const CUBE = problem("11100 01110 00111", "11110", 0.7, 0.35);

/** By hand: the smallest, overlapping codes, an empty code, no signal and a very sharp one. Then some at random. */
const problemsOf = (seed: number) => [
  problem("1", "1", 1, 0.5),
  problem("1", "0", 2, 0.25),
  problem("1 1", "1", 1, 0.25),
  problem("00 11", "10", 1, 0.75),
  problem("110 011", "011", 0, 0.25),
  RIVALS,
  CUBE,
  ...some(6, (index): Problem => {
    const random = seeded(10 * seed + index + 1);
    const bits = () => some(6 + index, () => Number(random() < 0.5));
    return {
      x: bits(),
      codes: some(3, bits),
      lam: index === 5 ? 10 : between(random, 0.2, 3),
      r: between(random, 0.1, 0.9),
    };
  }),
];

/**
 * By Hoeffding's inequality, a right sampler's share of 5,000 independent draws is 0.05 out with a chance of at most
 * 2e⁻²⁵. No task compares more than 16 shares, so a false alarm has a chance below one in a thousand million. The
 * last 0.001 allows for starts being dealt in whole numbers.
 */
const DRAWS = { times: 5000, within: 0.051 };

const machineOf = ({ x, codes, lam, r }: Problem) => ({ codes, picture: x.map(Boolean), lambda: lam, rate: r });
const statesOf = ({ codes }: Problem) => some(2 ** codes.length, (state) => bitsOf(state, codes.length));
const namesOf = (of: Problem) => statesOf(of).map((z) => z.join(""));
const listed = async (core: Core, of: Problem) => (await core("listing", machineOf(of))).states;
const posteriorOf = async (core: Core, of: Problem) => (await listed(core, of)).map(({ posterior }) => posterior);

async function forEachState(
  core: Core,
  seed: number,
  make: (of: Problem, z: number[], state: ListedState) => Case[],
): Promise<Case[]> {
  const cases = async (of: Problem) =>
    (await listed(core, of)).flatMap((state, index) => make(of, bitsOf(index, of.codes.length), state));
  return (await Promise.all(problemsOf(seed).map(cases))).flat();
}

const sharesOf = (names: string[], states: Value[]) => {
  const found = states.map((z) => (Array.isArray(z) ? z.join("") : ""));
  return names.map((name) => found.filter((other) => other === name).length / states.length);
};

/** Runs a chain on the cube. `step` is the lines of Python that make one sweep of z. */
async function chainFigure(python: Python, core: Core, step: string): Promise<Drawing[]> {
  const { x, codes, lam, r } = CUBE;
  const driver = `import random
def figure(x, codes, lam, r):
    z = [0] * len(codes)
    for _ in range(3000):
        ${step}
        yield list(z)`;
  const [[path = []], exact, labels] = [
    await python<Value[]>([{ args: [x, codes, lam, r] }], driver),
    await posteriorOf(core, CUBE),
    namesOf(CUBE),
  ];
  const distance = (sweeps: number): Point => [
    sweeps,
    total(sharesOf(labels, path.slice(0, sweeps)).map((share, state) => Math.abs(share - (exact[state] ?? 0)))) / 2,
  ];
  return [
    { type: "bars", labels, exact, yours: sharesOf(labels, path) },
    {
      type: "plot",
      xLabel: "Sweeps",
      yLabel: "Distance from the posterior",
      exact: [
        [0, 0],
        [2960, 0],
      ],
      yours: some(60, (index) => distance(10 + 50 * index)),
      joined: true,
    },
  ];
}

const log_likelihood: Task = {
  slips: [
    ["-lam * sign", "lam * sign", "The sign is wrong. A pixel that agrees with its field should be the likelier."],
    ["1 if covered else -1", "1 if covered else 0", "A pixel that no code covers has the field −1, and not 0."],
    ["2 * x[d] - 1", "x[d]", "A dark pixel counts too. Turn each pixel into a sign, 2x − 1."],
    ["return total", "return math.exp(total)", "That is the likelihood itself. Return its logarithm."],
  ],
  cases: (core, seed) =>
    forEachState(core, seed, ({ x, codes, lam }, z, { likelihood, fields, factors }) => [
      {
        calls: [{ args: [x, z, codes, lam] }],
        wanted: Math.log(likelihood),
        terms: { "Each pixel’s field": fields, "Its chance of being what it is": factors },
      },
    ]),
  caption: "The log-likelihood of a state that gets one pixel of five wrong, against λ.",
  async figure(python, core) {
    const [lambdas, { x, codes }] = [some(21, (index) => index / 5), CUBE];
    const yours = await python<number>(lambdas.map((lam) => ({ args: [x, [1, 0, 0], codes, lam] })));
    const exact = await Promise.all(
      lambdas.map(
        async (lam): Promise<Point> => [lam, Math.log((await listed(core, { ...CUBE, lam }))[1]?.likelihood ?? 0)],
      ),
    );
    return [
      {
        type: "plot",
        xLabel: "λ",
        yLabel: "Log-likelihood",
        exact,
        yours: yours.map((value, index) => [lambdas[index] ?? 0, value]),
      },
    ];
  },
};

const posteriorArgs = (of: Problem) => [of.x, statesOf(of), of.codes, of.lam, of.r];

const posterior: Task = {
  needs: ["log_likelihood"],
  slips: [
    ["prior * math.exp", "math.exp", "The prior has been forgotten. It matters whenever r is not a half."],
    [
      "joint / evidence for",
      "joint for",
      "These are the joint probabilities. Divide by their total, so that they add up to 1.",
    ],
    [" * (1 - r) ** (len(z) - sum(z))", "", "A bit that is off has a prior chance too: 1 − r."],
  ],
  cases: (core, seed) =>
    Promise.all(
      problemsOf(seed).map(async (of) => {
        const states = await listed(core, of);
        const terms = {
          Priors: states.map(({ prior }) => prior),
          Likelihoods: states.map(({ likelihood }) => likelihood),
        };
        return { calls: [{ args: posteriorArgs(of) }], wanted: states.map(({ posterior }) => posterior), terms };
      }),
    ),
  caption: "The posterior over three bits.",
  async figure(python, core) {
    const [yours = []] = await python<number[]>([{ args: posteriorArgs(CUBE) }]);
    return [{ type: "bars", labels: namesOf(CUBE), exact: await posteriorOf(core, CUBE), yours }];
  },
};

const conditional: Task = {
  needs: ["log_likelihood"],
  slips: [
    ["math.exp(-t)", "math.exp(t)", "The sign is wrong: that is the chance that the bit is off."],
    ["math.log(r / (1 - r))", "0", "The prior has been forgotten. The log-odds start from ln(r / (1 − r))."],
    [" and not explained", "", "There is no explaining away. A pixel that another active code covers has no vote."],
    [" if k != l", "", "The bit is explaining itself away. Its own present value must not matter."],
    ["1 / (1 + math.exp(-t))", "t", "Those are the log-odds. Pass them through σ."],
  ],
  cases: (core, seed) =>
    forEachState(core, seed, ({ x, codes, lam, r }, z, { conditionals, logOdds }) =>
      z.map((_, l) => {
        const [prior, t] = [Math.log(r / (1 - r)), logOdds[l] ?? 0];
        const terms = { "The prior’s log-odds": prior, "The pixels’ votes": t - prior, "The log-odds t": t };
        return { calls: [{ args: [x, z, l, codes, lam, r] }], wanted: conditionals[l] ?? 0, terms };
      }),
    ),
  caption: "The visits of a chain that draws each bit with your conditional.",
  figure: (python, core) =>
    chainFigure(
      python,
      core,
      "for l in range(len(z)): z[l] = int(random.random() < conditional(x, list(z), l, codes, lam, r))",
    ),
};

/** Any right sampler passes these two cases, in whatever order and by whatever rule it redraws the bits. */
const sweep: Task = {
  needs: ["log_likelihood", "conditional"],
  slips: [
    [
      "conditional(x, new,",
      "conditional(x, z,",
      "The bits are stale. Each draw must see those that were redrawn before it in the sweep.",
    ],
    [
      "random.random() < p",
      "random.random() > p",
      "The toss is the wrong way round. The bit goes on when the random number is below its chance.",
    ],
    [
      "random.random() < p",
      "0.5 < p",
      "No coin is tossed. Always taking the likelier value climbs, and does not sample.",
    ],
    ["range(len(z))", "range(len(z) - 1)", "The last bit is never redrawn."],
  ],
  async cases(core) {
    const callOf = ({ x, codes, lam, r }: Problem, z: number[], times: number) => ({
      args: [x, z, codes, lam, r],
      times,
    });
    const stationary = async (of: Problem): Promise<Case> => {
      const [wanted, labels] = [await posteriorOf(core, of), namesOf(of)];
      const about = `We started ${DRAWS.times} chains, spread over the states z as the posterior is. After one sweep they should still be.`;
      return {
        calls: statesOf(of).map((z, state) => callOf(of, z, Math.round(DRAWS.times * (wanted[state] ?? 0)))),
        wanted,
        sampled: { about, within: DRAWS.within, labels, summary: (values) => sharesOf(labels, values.flat()) },
      };
    };
    const moves: Case = {
      calls: [callOf(CUBE, [0, 0, 0], 500)],
      wanted: [1, 1, 1],
      sampled: {
        about: "We made 500 sweeps from this state, and noted which bits ever changed. Each should have.",
        within: 0,
        labels: ["z[0]", "z[1]", "z[2]"],
        summary: ([states = []]) => some(3, (bit) => Number(states.some((z) => Array.isArray(z) && z[bit] === 1))),
      },
    };
    return [await stationary(RIVALS), await stationary(CUBE), moves];
  },
  caption: "The visits of your chain.",
  figure: (python, core) => chainFigure(python, core, "z = sweep(x, list(z), codes, lam, r)"),
};

const metropolised: Task = {
  needs: ["log_likelihood", "conditional"],
  slips: [
    [
      "if p == 0.5:",
      "if True:",
      "That is a plain Gibbs draw. It samples correctly, but the metropolised rule flips more often.",
    ],
    ["there / here", "here / there", "The ratio is upside down. A flip to the likelier value is always made."],
    ["there / here", "(there > here)", "A flip to the less likely value must sometimes be made too."],
  ],
  cases: (core) =>
    Promise.all(
      [0.8, 0.35, 0.05].flatMap((p) =>
        [0, 1].map(async (bit): Promise<Case> => {
          // With its one pixel missing, a bit's conditional is its prior.
          const machine = { codes: [[1]], picture: [null], lambda: 1, rate: p };
          const { moves } = await core("transitions", { machine, sampler: "metropolised", start: 0, seed: 1 }, 1);
          const summary = ([bits = []]: Value[][]) =>
            sharesOf(
              ["0", "1"],
              bits.map((value) => [value]),
            );
          const about = `We called it ${DRAWS.times} times, and counted each result.`;
          return {
            calls: [{ args: [bit, p], times: DRAWS.times }],
            wanted: moves[0]?.[bit] ?? [],
            sampled: { about, within: DRAWS.within, labels: ["0", "1"], summary },
          };
        }),
      ),
    ),
  caption: "The visits of a chain that redraws each bit by your rule.",
  figure: (python, core) =>
    chainFigure(
      python,
      core,
      "for l in range(len(z)): z[l] = metropolised(z[l], conditional(x, list(z), l, codes, lam, r))",
    ),
};

const denoise: Task = {
  needs: ["log_likelihood", "conditional", "sweep"],
  slips: [
    [
      "1 / (1 + math.exp(-lam * field)) /",
      "(field > 0) /",
      "That is how often a pixel is covered. Even then it is lit only with chance σ(λ).",
    ],
    ["math.exp(-lam * field)) / sweeps", "math.exp(-lam * field))", "That is a sum. Divide by the number of sweeps."],
    ["-lam * field", "lam * field", "The sign is wrong: those are the chances of being dark."],
  ],
  async cases(core) {
    const [{ x, codes, lam, r }, times] = [CUBE, 1500];
    const mean = (results: Value[], d: number) =>
      total(
        results.map((result) => (Array.isArray(result) && typeof result[d] === "number" ? result[d] : Number.NaN)),
      ) / times;
    // Here 0.09 gives the same chance of a false alarm as above, and 0.01 more allows for so short a burn-in.
    const sampled = {
      about: `We called it ${times} times, and averaged each pixel’s result.`,
      within: 0.1,
      summary: ([results = []]: Value[][]) => x.map((_, d) => mean(results, d)),
    };
    return [
      {
        calls: [{ args: [x, codes, lam, r, 3], times }],
        wanted: (await core("listing", machineOf(CUBE))).predictive,
        sampled,
      },
    ];
  },
  caption:
    "Digits with a fifth of their pixels flipped, and what your sampler makes of them, with the seven bars as its codes.",
  async figure(python, core) {
    const { rows, codes, width } = await noisyDigits(core, [2, 3, 4, 5, 6, 7], 0.2);
    const restored = await python<number[]>(rows.map((x) => ({ args: [x, codes, Math.log(4), 0.5, 4] })));
    return [{ type: "pictures", width, rows: { Noisy: rows, Yours: restored } }];
  },
};

export const gibbsTasks = { log_likelihood, posterior, conditional, sweep, metropolised, denoise };
