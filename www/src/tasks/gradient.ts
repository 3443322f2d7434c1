// The task about the M-step of a model whose features add up.
import type { Regression } from "hidden-bits";
import { between, bitsOf, type Point, seeded, some, type Task } from "./task.ts";

const STATES = some(4, (state) => bitsOf(state, 2));
const PIXEL: Regression = { rows: [20, 20, 20, 20], lit: [2, 16, 9, 15], parameters: [0, 0, 0] };
const gradientArgs = ({ rows, lit, parameters: [a, ...w] }: Regression) => [STATES, rows, lit, a, w];

export const gradient: Task = {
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
          args: gradientArgs(of),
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
