// Answers the calls of the course's small figures.
import { Dataset, Hfm, Mixture, oneRow, Prior, toCsv, toys } from "hidden-bits";
import { matrix } from "../protocol/matrix.ts";
import type { Contestant, ToyCalls } from "../protocol/toys.ts";
import { useAndFree } from "../session/source.ts";

const CONTEST = { rows: 400, noise: 0.08, shown: 6 };

const noisyBars = (seed: number) =>
  useAndFree(Dataset.synthetic({ pattern: "bars", rows: CONTEST.rows, seed }).data, (bars) =>
    bars.flipped(CONTEST.noise, seed),
  );

async function contestant(model: Hfm | Mixture, heldOut: Dataset): Promise<Contestant> {
  try {
    await model.fit();
    const parts = model instanceof Hfm ? model.weights() : model.probabilities();
    const rebuilt = (await model.restore(heldOut)).slice(0, CONTEST.shown * model.columns);
    return {
      parts: matrix(parts, model.columns),
      rebuilt: matrix(rebuilt, model.columns),
      score: (await model.likelihood(heldOut)).marginal,
    };
  } finally {
    model.free();
  }
}

export const toyCalls: ToyCalls = {
  ...toys,
  toCsv,

  digit(digit, noise, lambda, start) {
    const { data, truth, width } = Dataset.synthetic({ rows: digit + 1 });
    const clean = useAndFree(data, (digits) => digits.slice(digit));
    return useAndFree(
      useAndFree(clean, () => clean.flipped(noise)),
      (noisy) => ({
        ...oneRow(noisy, truth, { lambda, start }),
        picture: noisy.values(),
        codes: matrix(truth, noisy.columns),
        width,
      }),
    );
  },

  priors: (features, couplings) => couplings.map((g) => new Prior(features, g).summary()),

  async classesAndBits(size) {
    const [data, heldOut] = [noisyBars(1), noisyBars(2)];
    try {
      const classes = await contestant(new Mixture(data, { classes: size }), heldOut);
      // At g = 0 every state is equally likely, as the bars' states are.
      const bits = await contestant(new Hfm(data, { features: size, g: 0, backend: "cpu" }), heldOut);
      const { data: one, width } = Dataset.synthetic({ rows: 1 });
      one.free();
      return {
        pictures: matrix(heldOut.values().slice(0, CONTEST.shown * data.columns), data.columns),
        width,
        classes,
        bits,
      };
    } finally {
      data.free();
      heldOut.free();
    }
  },
};
