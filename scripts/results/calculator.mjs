import { Chains, Dataset, Hamming } from "hidden-bits";
import { each, extra, finding, fitted, fixed, list, mean, median, percent, range, rowsOf, sum } from "./support.mjs";

const SEEDS = range(20).map((seed) => seed + 1);
const KINDS = [
  { kind: "signed", codes: 8 },
  { kind: "sparse", codes: 7 },
  { kind: "minimal", codes: 7 },
];
const SCHEMES = {
  "Plain chain": { search: false },
  Reheating: { search: false, scheme: "reheating" },
  Tempering: { search: false, scheme: "tempering" },
  "Fixed point": { scheme: "fixed-point" },
  "Our search": {},
};

const digits = (rows) => Dataset.synthetic({ rows });
const codesOf = (machine) => rowsOf(machine.meanCodes().map(Math.round), 170);
const hasTheBars = (machine, truth) =>
  rowsOf(truth, 170).every((bar) => codesOf(machine).map(String).includes(String(bar)));

/** Fits each seed to `shown(seed)`, and scores it against the clean data. */
const trials = (clean, shown, options, seeds = SEEDS) =>
  each(seeds, async (seed) => {
    const machine = await fitted(new Hamming(shown(seed), { ...options, seed }));
    return { machine, error: clean.errorRate(machine.reconstruction()) };
  });
const errorsOf = (runs) => runs.map(({ error }) => error);
const exactIn = (runs) => runs.filter(({ error }) => error === 0).length;

/** Counts the fits whose codes all end up the same. */
function collapse(runs) {
  const collapsed = runs.filter(({ machine }) => new Set(codesOf(machine).map(String)).size === 1).length;
  return `They collapse every code into one on ${collapsed} of ${runs.length} fits of the three kinds, since nothing in them couples one code to another`;
}

async function schemes() {
  const { data, truth } = digits(30);
  const grid = await each(Object.values(SCHEMES), (scheme) =>
    each(KINDS, (kind) => trials(data, () => data, { ...kind, ...scheme })),
  );
  const [plain, reheated, tempered, solved, searched] = grid;
  const perfect = searched[2].filter(({ error }) => error === 0);
  const withBars = perfect.filter(({ machine }) => hasTheBars(machine, truth)).length;
  const swapRate = (runs) => mean(runs.map(({ machine }) => machine.swapRates()[0]));
  const many = digits(300).data;
  const swaps = swapRate(await trials(many, (seed) => many.flipped(0.2, seed), SCHEMES.Tempering));
  const [rounds, spread] = [solved[0].map(({ machine }) => machine.status().step / 3), errorsOf(solved[0])];
  const meanError = (byKind) => mean(errorsOf(byKind.flat()));
  const cell = (runs) => `${exactIn(runs)} exact, ${percent(mean(errorsOf(runs)))} wrong`;
  return {
    table: [
      ["Of 20 seeds", ...KINDS.map(({ kind, codes }) => `${kind}, ${codes} codes`)],
      ...Object.keys(SCHEMES).map((name, row) => [name, ...grid[row].map(cell)]),
    ],
    findings: [
      finding(
        "Noiseless digits",
        "A machine rebuilds the digits exactly",
        `With our search, on ${searched.map(exactIn).join(", ")} of 20 seeds for the three kinds. A plain chain, on ${plain.map(exactIn).join(", ")}`,
        searched.every((runs) => exactIn(runs) > 10),
      ),
      finding(
        "Other perfect solutions",
        "Codes other than the bars fit exactly",
        `${withBars} of ${perfect.length} exact minimal fits have the seven bars`,
        withBars < perfect.length,
      ),
      finding(
        "Reheating",
        "Reheating is a way out of local optima",
        `Mean error ${percent(meanError(reheated))}, against ${percent(meanError(plain))} without`,
        meanError(reheated) < meanError(plain),
      ),
      finding(
        "Parallel tempering",
        "Swapping states between chains is extremely unlikely",
        `With 4 chains down to β = 0.2, the minimal machine's cold chain accepts ${percent(swaps, 2)} of the proposed swaps on 300 noisy digits. On 30 noiseless ones it accepts ${percent(swapRate(tempered[2]), 0)}, since its neighbour starts as a copy and barely moves`,
        swaps < 0.02,
      ),
      finding(
        "Fixed-point equations",
        "They converge very quickly, but depend heavily on the start",
        `${collapse(solved.flat())}. The signed machine stops after a median of ${median(rounds)} rounds, with ${percent(Math.min(...spread))} wrong from the best start and ${percent(Math.max(...spread))} from the worst`,
        median(rounds) < 20 && Math.max(...spread) - Math.min(...spread) > 0.01,
      ),
    ],
  };
}

async function errorAgainstCodes() {
  const [{ data }, sizes] = [digits(30), [2, 4, 6, 8]];
  const errors = await each(KINDS, ({ kind }) =>
    each(sizes, async (codes) =>
      median(errorsOf(await trials(data, () => data, { kind, codes, patience: 60 }, [1, 2, 3]))),
    ),
  );
  const measured = KINDS.map(
    ({ kind }, row) => `${kind} ${errors[row].map((error) => percent(error)).join(", ")}`,
  ).join("; ");
  return finding(
    "Reconstruction error",
    "It falls with the number of codes",
    `With ${sizes.join(", ")} codes: ${measured}`,
    errors.every((row) => row.every((error, i) => i === 0 || error <= row[i - 1])),
  );
}

async function denoising() {
  const [{ data }, noises] = [digits(500), [0.1, 0.2, 0.3]];
  const errors = await each(noises, async (noise) =>
    median(errorsOf(await trials(data, (seed) => data.flipped(noise, seed), {}, [1, 2, 3, 4, 5]))),
  );
  const measured = `With 10, 20, 30% of 500 digits' pixels flipped, the minimal machine leaves ${errors.map((error) => percent(error, 2)).join(", ")} wrong`;
  return finding(
    "Denoising",
    "The machine removes noise",
    measured,
    errors.every((error, i) => error < noises[i] / 5),
  );
}

async function samplers() {
  const data = digits(100).data.flipped(0.3);
  const [modified, plain] = await each(["metropolised", "gibbs"], async (sampler) => {
    const flips = [];
    await new Hamming(data, { sampler, samples: 500 }).fit({
      onProgress: ({ stage, phase, changed }) => stage === "sampling" && phase === "latents" && flips.push(changed),
    });
    return mean(flips);
  });
  return finding(
    "Metropolised sampler",
    "It changes bits more often than plain Gibbs",
    `${fixed(modified, 0)} latent bits a sweep, against ${fixed(plain, 0)}`,
    modified > plain,
  );
}

async function priors() {
  const names = ["flat", "bernoulli", "binomial", "step-exp"];
  const { data } = digits(100);
  const sizes = await each(names, async (codePrior) => {
    const runs = await trials(
      data,
      (seed) => data.flipped(0.2, seed),
      { codePrior, codeRate: 0.1, codes: 9, patience: 60 },
      [1, 2, 3, 4, 5],
    );
    return mean(runs.flatMap(({ machine }) => codesOf(machine).map(sum)));
  });
  const found = await each(names, async (codePrior) => {
    const fits = await each(range(10), async (seed) => {
      const bars = Dataset.synthetic({ pattern: "bars", rows: 300, seed });
      return hasTheBars(
        await fitted(new Hamming(bars.data.flipped(0.2, seed), { codePrior, codeRate: 0.1, seed })),
        bars.truth,
      );
    });
    return sum(fits);
  });
  return [
    finding(
      "Priors on the codes",
      "The step-exp prior gives sparser codes than the flat one",
      `Mean size of 9 codes on noisy digits, with a target of 17 pixels: ${names.map((name, i) => `${name} ${fixed(sizes[i], 0)}`).join(", ")}`,
      sizes[3] < sizes[0],
    ),
    extra(
      "Do random bars give the bars themselves?",
      `With 20% of 300 rows' pixels flipped, on ${found.join(", ")} of 10 seeds for the same four priors`,
    ),
  ];
}

async function beyondTheSlides() {
  const noisy = Dataset.synthetic({ pattern: "bars", rows: 300 }).data.flipped(0.2);
  const [stuck, searched] = await each([false, true], async (search) =>
    (await fitted(new Chains(noisy, { search, samples: 500 }))).convergence(),
  );
  const { kept, heldOut } = noisy.splitCells(0.1, 1);
  const scores = await each([3, 5, 6, 7, 8, 10], async (size) => {
    const machine = await fitted(new Hamming(kept, { codes: size, codeRate: 0.1 }));
    return { size, logScore: heldOut.logScore(machine.reconstruction()) };
  });
  const best = scores.reduce((best, next) => (next.logScore > best.logScore ? next : best)).size;
  const ordered = await fitted(new Hamming(digits(300).data.flipped(0.1), { latentPrior: "hfm", codeRate: 0.1 }));
  const usage = range(7).map((code) => mean(ordered.meanLatents().filter((_, index) => index % 7 === code)));
  const report = ({ rHat, effectiveSamples }) =>
    `R-hat ${fixed(rHat)}, ${fixed(effectiveSamples, 0)} effective samples`;
  return [
    extra(
      "Do four chains agree on random bars?",
      `Plain: ${report(stuck)}. After the search: ${report(searched)}, of 2,000`,
    ),
    extra(
      "How many codes do held-out cells choose for the seven bars?",
      `${best}. Log score a cell, with ${scores.map(({ size }) => size).join(", ")} codes: ${list(
        scores.map(({ logScore }) => logScore),
        4,
      )}`,
    ),
    extra("Does the HFM prior put the digits' codes in order?", `The share of rows that use each code: ${list(usage)}`),
  ];
}

export default async function () {
  const { table, findings } = await schemes();
  return {
    title: "Hamming Machines on calculator digits",
    method:
      "We have the text of the slides but not their figures, so we test the claims that they make in words. An error is the share of pixels in which the thresholded posterior mean differs from the clean data. It is a median over seeds, unless it is called a mean. The second table gives the number of exact fits and the mean error on 30 noiseless digits.",
    findings: [
      ...findings,
      await errorAgainstCodes(),
      await denoising(),
      await samplers(),
      ...(await priors()),
      ...(await beyondTheSlides()),
    ],
    tables: [table],
  };
}
