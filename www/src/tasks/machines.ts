// The small machines on which the tasks of the Gibbs track are checked, and the figures that several of them drive.
import type { Listing } from "hidden-bits";
import type { Core } from "../protocol/toys.ts";
import type { Value } from "../python/protocol.ts";
import { between, bitsOf, type Drawing, type Point, type Python, seeded, some, total } from "./task.ts";

export interface Problem {
  /** A missing pixel is null. */
  x: (number | null)[];
  codes: number[][];
  lam: number;
  r: number;
}

export const digitsOf = (text: string) => [...text].map(Number);

export const problem = (codes: string, x: string, lam: number, r: number): Problem => ({
  x: [...x].map((pixel) => (pixel === "?" ? null : Number(pixel))),
  codes: codes.split(" ").map(digitsOf),
  lam,
  r,
});

export const RIVALS = problem("1110 0111", "0110", 2, 0.4);
export const CUBE = problem("11100 01110 00111", "11110", 0.7, 0.35);

/** Three codes and a picture at random, with λ up to some limit. */
export function randomProblem(random: () => number, pixels: number, mostLambda: number): Problem {
  const bits = () => some(pixels, () => Number(random() < 0.5));
  return { x: bits(), codes: some(3, bits), lam: between(random, 0.2, mostLambda), r: between(random, 0.1, 0.9) };
}

/** By hand: the smallest, overlapping codes, an empty code and no signal. Then some at random, the last very sharp. */
export const problemsOf = (seed: number) => [
  problem("1", "1", 1, 0.5),
  problem("1", "0", 2, 0.25),
  problem("1 1", "1", 1, 0.25),
  problem("00 11", "10", 1, 0.75),
  problem("110 011", "011", 0, 0.25),
  RIVALS,
  CUBE,
  ...some(6, (index) => ({
    ...randomProblem(seeded(10 * seed + index + 1), 6 + index, 3),
    ...(index === 5 && { lam: 10 }),
  })),
];

export const machineOf = ({ x, codes, lam, r }: Problem) => ({
  codes,
  picture: x.map((pixel) => (pixel === null ? null : pixel === 1)),
  lambda: lam,
  rate: r,
});

export const statesOf = ({ codes }: Problem) => some(2 ** codes.length, (state) => bitsOf(state, codes.length));
export const numberOf = (z: number[]) => total(z.map((bit, l) => bit << l));
export const namesOf = (of: Problem) => statesOf(of).map((z) => z.join(""));
export const listed = async (core: Core, of: Problem) => (await core("listing", machineOf(of))).states;
export const posteriorOf = async (core: Core, of: Problem) =>
  (await listed(core, of)).map(({ posterior }) => posterior);

export const transitionsOf = (core: Core, of: Problem, sampler: "gibbs" | "metropolised") =>
  core("transitions", { machine: machineOf(of), sampler, start: 0, seed: 1 }, 1);

/** One number of a problem's listing against λ. `yours` gives the student's at each of some values of λ. */
export async function againstLambda(
  core: Core,
  of: Problem,
  yLabel: string,
  exact: (listing: Listing) => number,
  yours: (lambdas: number[]) => Promise<number[]>,
): Promise<Drawing[]> {
  const lambdas = some(21, (index) => index / 5);
  const listings = await Promise.all(lambdas.map((lam) => core("listing", machineOf({ ...of, lam }))));
  const points = (values: number[]) => values.map((value, index): Point => [lambdas[index] ?? 0, value]);
  return [
    { type: "plot", xLabel: "λ", yLabel, exact: points(listings.map(exact)), yours: points(await yours(lambdas)) },
  ];
}

const sharesOf = (names: string[], states: Value[]) => {
  const found = states.map((z) => (Array.isArray(z) ? z.join("") : ""));
  return names.map((name) => found.filter((other) => other === name).length / states.length);
};

/** Runs a chain on the cube. `step` is the lines of Python that make one sweep of z. */
export async function chainFigure(python: Python, core: Core, step: string): Promise<Drawing[]> {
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
