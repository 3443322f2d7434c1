// The tasks about variational inference.
import { machineOf, problemsOf, RIVALS, statesOf } from "./machines.ts";
import { between, type Point, seeded, some, type Task } from "./task.ts";

const UPDATES = 10;
const [SHARP, START] = [{ ...RIVALS, lam: 4, r: 0.5 }, [0.5, 0.48]];

export const mean_field: Task = {
  needs: ["log_likelihood"],
  slips: [
    [" * uncovered", "", "There is no explaining away. A vote counts only as far as no other code covers its pixel."],
    [" if k != l", "", "The bit is explaining itself away. Leave q[l] out of the product."],
    [
      "q[k] * codes[k][d]",
      "round(q[k]) * codes[k][d]",
      "The other bits have been rounded. Use their probabilities as they are.",
    ],
    [
      "    t = math.log(r / (1 - r))",
      `    for k, p in enumerate(q):
        if k != l and 0 < p < 1:
            off, on = (mean_field(x, [*q[:k], bit, *q[k + 1 :]], l, codes, lam, r) for bit in (0, 1))
            return (1 - p) * off + p * on
    t = math.log(r / (1 - r))`,
      "That is the mean of the bit’s conditional probability. Average the log-odds, and then take σ.",
    ],
    ["math.log(r / (1 - r))", "0", "The prior has been forgotten. Start from its log-odds."],
    ["1 / (1 + math.exp(-t))", "t", "Those are the log-odds. Pass them through σ."],
  ],
  async cases(core, seed) {
    const random = seeded(seed + 1);
    const casesOf = async (of: typeof SHARP) => {
      const q = of.codes.map(() => between(random, 0.05, 0.95));
      const { best, expected } = await core("meanField", { machine: machineOf(of), q }, 0);
      return best.map((wanted, l) => ({
        args: [of.x, q, l, of.codes, of.lam, of.r],
        wanted,
        terms: { "The mean log joint, with the bit off and on": expected[l] ?? [] },
      }));
    };
    return (await Promise.all(problemsOf(seed).map(casesOf))).flat();
  },
  caption: "The ELBO after each of your updates, for two codes that explain each other away.",
  async figure(python, core) {
    const driver = `def figure(x, q, codes, lam, r):
    for update in range(${UPDATES + 1}):
        yield list(q)
        q[update % 2] = mean_field(x, list(q), update % 2, codes, lam, r)`;
    const [path = []] = await python<number[][]>([{ args: [SHARP.x, START, SHARP.codes, SHARP.lam, SHARP.r] }], driver);
    const boundsFrom = async (q: number[], updates: number) =>
      (await core("meanField", { machine: machineOf(SHARP), q }, updates)).bounds;
    const points = (bounds: number[]) => bounds.map((bound, update): Point => [update, bound]);
    const yours = (await Promise.all(path.map((q) => boundsFrom(q, 0)))).flat();
    return [
      {
        type: "plot",
        xLabel: "Updates",
        yLabel: "ELBO",
        exact: points(await boundsFrom(START, UPDATES)),
        yours: points(yours),
      },
    ];
  },
};

export const elbo: Task = {
  needs: ["log_likelihood"],
  slips: [
    [" - math.log(share)", "", "The entropy of q has been left out."],
    ["- math.log(share)", "+ math.log(share)", "The entropy has the wrong sign. It is minus the mean of ln q."],
    [" + log_prior", "", "The prior has been forgotten. The ELBO takes the mean of the log joint."],
    ["math.log(r if bit else 1 - r)", "bit * math.log(r)", "A bit that is off has a prior probability too: 1 − r."],
  ],
  async cases(core, seed) {
    const random = seeded(seed + 1);
    const caseOf = async (of: typeof SHARP, q = of.codes.map(() => between(random, 0.05, 0.95))) => {
      const { bounds, shares, entropies } = await core("meanField", { machine: machineOf(of), q }, 0);
      return {
        args: [of.x, q, of.codes, of.lam, of.r],
        wanted: bounds[0] ?? 0,
        terms: { "The states": statesOf(of), "Their probabilities under q": shares, "Each bit’s entropy": entropies },
      };
    };
    return Promise.all([...problemsOf(seed).map((of) => caseOf(of)), caseOf(RIVALS, [1, 0]), caseOf(RIVALS, [0, 0.5])]);
  },
  caption:
    "The ELBO along the line on which the two probabilities add up to 1, for two codes that explain each other away.",
  async figure(python, core) {
    const guesses = some(21, (step) => [step / 20, 1 - step / 20]);
    const points = (bounds: number[]) => bounds.map((bound, step): Point => [step / 20, bound]);
    const exact = await Promise.all(guesses.map((q) => core("meanField", { machine: machineOf(SHARP), q }, 0)));
    const yours = await python<number>(guesses.map((q) => ({ args: [SHARP.x, q, SHARP.codes, SHARP.lam, SHARP.r] })));
    return [
      {
        type: "plot",
        xLabel: "Probability of bit 1",
        yLabel: "ELBO",
        exact: points(exact.flatMap(({ bounds }) => bounds)),
        yours: points(yours),
      },
    ];
  },
};
