// The tasks that suit any Markov chain: a step of Metropolis–Hastings, and R-hat.
import type { Hastings } from "hidden-bits";
import { ringProposal } from "../toys/sampling.ts";
import { machineOf, RIVALS } from "./machines.ts";
import { between, type Point, seeded, some, type Task, total } from "./task.ts";

const targetOf = (weights: number[], proposal: number[][]): Hastings => ({
  weights,
  proposal,
  corrected: true,
  seed: 1,
});
const RING = targetOf([1, 2, 4, 2, 1], ringProposal(5, 0.75));

const metropolis_hastings: Task = {
  slips: [
    [
      "weights[new] * proposal[new][z] / (weights[z] * proposal[z][new])",
      "weights[new] / weights[z]",
      "That is Metropolis’s rule, which needs a symmetric proposal. Multiply by the ratio of the two proposals.",
    ],
    [
      "proposal[new][z] / (weights[z] * proposal[z][new])",
      "proposal[z][new] / (weights[z] * proposal[new][z])",
      "The proposals’ ratio is upside down. The move back goes on top.",
    ],
    [
      "random.random() < ratio",
      "random.random() * ratio < 1",
      "The ratio is upside down. The proposed state’s weight goes on top.",
    ],
    [
      "ratio else z",
      "ratio else metropolis_hastings(z, weights, proposal)",
      "It tries again after a rejection. A rejection is a step too, so return z.",
    ],
    ["random.random() < ratio", "ratio >= 1", "A move whose ratio is below 1 must sometimes be accepted too."],
    ["random.random() < ratio", "True", "Every proposal is accepted. After a rejection, return z."],
    [
      "random.random() < ratio",
      "random.random() < ratio / (1 + ratio)",
      "That rule balances too, but it rejects more often than it needs to. Accept with probability min(1, ratio).",
    ],
  ],
  cases(core, seed) {
    const random = seeded(seed + 1);
    const shares = () => {
      const tenths = some(3, () => Math.round(between(random, 1, 3)));
      return [...tenths, 10 - total(tenths)].map((share) => share / 10);
    };
    // biome-ignore format: Each is a small matrix.
    const targets: [Hastings, number[]][] = [
      [targetOf([4, 1], [[0, 1], [1, 0]]), [0, 1]],
      [targetOf([1, 1], [[0.1, 0.9], [0.3, 0.7]]), [0, 1]],
      [targetOf([1, 5, 3], [[0, 0.9, 0.1], [0.1, 0, 0.9], [0.9, 0.1, 0]]), [0, 1, 2]],
      [RING, [0, 2, 4]],
      [targetOf(some(4, () => between(random, 0.5, 4)), some(4, shares)), [1, 3]],
    ];
    const casesOf = async ([of, starts]: [Hastings, number[]]) => {
      const { moves } = await core("hastings", of, 0);
      const from = (z: number) =>
        (moves[z] ?? []).map((chance, result) => ({ result, chance: chance < 1e-12 ? 0 : chance }));
      return starts.map((z) => ({ args: [z, of.weights, of.proposal], ways: [from(z)] }));
    };
    return Promise.all(targets.map(casesOf)).then((cases) => cases.flat());
  },
  caption: "The visits of your chain in 5,000 steps round the ring.",
  async figure(python, core) {
    const driver = `def figure(weights, proposal):
    z, visits = 0, [0] * len(weights)
    for _ in range(5000):
        z = int(metropolis_hastings(z, weights, proposal))
        visits[z] += 1 / 5000
    return visits`;
    const [yours = []] = await python<number[]>([{ args: [RING.weights, RING.proposal] }], driver);
    const { target: exact } = await core("hastings", RING, 0);
    return [{ type: "bars", heading: "State", labels: exact.map((_, z) => String(z)), exact, yours }];
  },
};

const r_hat: Task = {
  slips: [
    ["math.sqrt((within + between) / within)", "(within + between) / within", "Take the square root."],
    [
      "(within + between) / within",
      "between / within",
      "The top of the fraction is all the variance: within, plus between.",
    ],
    [
      "mean([(y - mean(values)) ** 2 for y in values])",
      "sum([(y - mean(values)) ** 2 for y in values]) / (len(values) - 1)",
      "Divide each sum of squares by the number of its terms, and not by one less.",
    ],
    [
      "mean([variance(trace)",
      "sum([variance(trace)",
      "The variance within is the mean of the chains’ variances, and not their sum.",
    ],
  ],
  cases(core, seed) {
    const random = seeded(seed + 1);
    // biome-ignore format: Each is a small matrix.
    const all = [
      [[0, 1], [1, 0]],
      [[0, 2], [3, 5]],
      [[0, 0, 0, 1], [1, 1, 1, 1], [0, 1, 1, 0]],
      ...some(3, (size) => some(2 + size, (chain) => some(3 + 2 * size, () => between(random, chain - 2, chain + 2)))),
    ];
    return Promise.all(
      all.map(async (traces) => {
        const { rHat, within, between } = await core("agreement", { traces });
        return { args: [traces], wanted: rHat, terms: { "Variance within": within, "Variance between": between } };
      }),
    );
  },
  caption: "R-hat of four slow chains, as they grow longer.",
  async figure(python, core) {
    const machine = machineOf({ ...RIVALS, lam: 3.5, r: 0.5 });
    const { traces } = await core("mixing", { machine, sampler: "gibbs", start: 0, seed: 1 }, 300);
    const lengths = some(15, (index) => 20 * (index + 1));
    const starts = lengths.map((length) => traces.map((trace) => trace.slice(0, length)));
    const points = (values: number[]) => values.map((value, index): Point => [lengths[index] ?? 0, value]);
    const exact = await Promise.all(starts.map(async (traces) => (await core("agreement", { traces })).rHat));
    const yours = await python<number>(starts.map((traces) => ({ args: [traces] })));
    return [{ type: "plot", xLabel: "Sweeps", yLabel: "R-hat", exact: points(exact), yours: points(yours) }];
  },
};

export const chainTasks = { metropolis_hastings, r_hat };
