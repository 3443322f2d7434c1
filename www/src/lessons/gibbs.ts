import { percent } from "../util/format.ts";
import { argmax } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

export const gibbs: Lesson = {
  id: "gibbs",
  title: "Gibbs sampling, one bit at a time",
  summary: "Watch a chain of coin tosses settle on the exact posterior.",
  stages: { three: { oneRow: { digit: 7, noise: 0.38, bars: 3, lambda: 0.25, sampled: true } } },
  lab: { model: "hamming", dataset: "digits", noise: 0.3, search: false, sampler: "gibbs" },
  parts: [
    {
      stage: "three",
      text: `This picture is so noisy that several settings of its three bits ${tex`z`} are plausible. The [[posterior]] ${tex`p(z\mid x)`} says how plausible. With three bits we can list all eight states, but fifty bits have 10¹⁵. [[Gibbs sampling]] needs no list: it takes one bit, works out its chance given the others, and tosses that coin. <b>Press “One bit” a few times.</b> These bars do not overlap, so a bit’s chance stays the same; with learned codes it depends on the others.`,
    },
    {
      stage: "three",
      text: "A [[sweep]] redraws each bit once, and we note the state that it ends in. Where will 2,000 sweeps have ended?",
      predict: {
        options: [
          "Nearly always in the likeliest state",
          "In every state equally often",
          "In each state as often as its posterior says",
        ],
        outcome({ row }) {
          if (!row?.totalVariation || row.settings.draws < 6000) return undefined;
          const best = argmax(row.posterior);
          return {
            option: row.totalVariation < 0.06 ? 2 : Number((row.visits[best] ?? 0) < 0.9),
            text: `The likeliest state has ${percent(row.posterior[best] ?? 0)} of the posterior, and got ${percent(row.visits[best] ?? 0)} of the sweeps. A sampler does not look for the best answer. It wanders, and its visits map out all the answers.`,
          };
        },
      },
    },
    {
      stage: "three",
      text: `Rukat’s metropolised sampler always proposes to flip the bit, and does so with chance ${tex`\min(1,\,p'/p)`}, where ${tex`p'`} is the chance of the other value. It has the same posterior, but sits still less. <b>Switch the sampler</b>: the same number of draws is made again, so compare the flips.`,
    },
    {
      stage: "three",
      text: "From the exact posterior, what is the probability that bit 1 is on?",
      exercise: {
        number: ({ row }) => row?.posterior.reduce((sum, chance, state) => sum + chance * (state & 1), 0),
        within: 0.006,
        hints: [
          "Four of the eight states have a 1 in the first place.",
          "Add their four numbers in the column “Exact posterior”.",
        ],
      },
    },
    {
      stage: "three",
      text: "The [[total variation distance]] measures how far the visits are from the posterior. With λ above 0, bring it below 0.01.",
      exercise: {
        task: ({ row }) => row && row.settings.lambda > 0 && (row.totalVariation ?? 1) < 0.01,
        hints: [
          "More sweeps help, but slowly.",
          "The error falls with the square root: half the distance takes four times the sweeps.",
        ],
      },
    },
  ],
};
