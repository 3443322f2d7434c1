import { signedNumber } from "../util/format.ts";
import type { Lesson } from "./lesson.ts";

export const pictures: Lesson = {
  id: "pictures",
  title: "Pictures from bits",
  summary: "Build a digit by hand, and score it with the Hamming distance and λ.",
  stages: { bars: { oneRow: { digit: 5, noise: 0.12, bars: 7, lambda: 1, sampled: false } } },
  lab: { model: "hamming", dataset: "digits", noise: 0.12, codePrior: "bernoulli" },
  parts: [
    {
      stage: "bars",
      text: `The picture ${tex`x`} has 170 pixels, but far fewer causes. Here are seven [[code|codes]] ${tex`u`}, each with a [[hidden bit]] ${tex`z`} that switches it on. The reconstruction lights every pixel that an active code covers; purple means “probably dark”. <b>Press some bits, and watch the [[Hamming distance]]</b>: the number of pixels where the two pictures disagree.`,
    },
    {
      stage: "bars",
      text: `Real pictures are noisy, so the model gives each pixel a chance: ${tex`p(x{=}1)=\sigma(\lambda f)`}. The field ${tex`f`} is +1 where a code covers the pixel and −1 elsewhere, and ${tex`\sigma`} is the [[logistic function]]. So ${tex`\lambda`} says how sure the model is. <b>Slide λ down to 0 and back</b>, and watch the colours.`,
    },
    {
      stage: "bars",
      text: "The [[log-likelihood]] adds up the log of each pixel’s chance of being what it is. Suppose that every bit is off, so that the model expects a blank picture, and that we make it very sure: λ = 5. Does it score better than pure guessing, at λ = 0?",
      predict: {
        options: ["Better, since most pixels are dark", "Worse"],
        outcome({ row }) {
          if (row?.settings.lambda !== 5) return undefined;
          return {
            option: Number(row.logLikelihood < -Math.LN2 * row.chances.length),
            text: `Guessing scores 170 × ln ½ = −117.8, and this scores ${signedNumber(row.logLikelihood, 1)}. A right pixel can gain at most 0.69, but each of the ${row.distance} wrong ones costs about λ. Being sure pays only if you are right.`,
          };
        },
      },
    },
    {
      stage: "bars",
      text: "Set the hidden bits so that the Hamming distance is as small as it can be.",
      exercise: {
        task: ({ row }) => row && row.distance === row.leastDistance,
        hints: [
          "The bars do not overlap, so you can judge each bit on its own.",
          "Keep a bit on only if that lowers the distance. Noise means that it will not reach 0.",
        ],
      },
    },
    {
      stage: "bars",
      text: `Take your calculator. At the λ that is set now, what chance ${tex`\sigma(\lambda)`} does the model give to a covered pixel being lit?`,
      exercise: {
        number: ({ row }) => row && Math.max(...row.chances.flatMap((chance) => [chance, 1 - chance])),
        within: 0.006,
        hints: [
          `${tex`\sigma(\lambda)=1/(1+e^{-\lambda})`}. Give at least two decimals.`,
          "At λ = 1 it would be 1 ÷ (1 + 0.368) = 0.73.",
        ],
      },
    },
    {
      stage: "bars",
      text: "With the best bits set, find the λ that gives the highest log-likelihood, to within 0.25.",
      exercise: {
        task: ({ row }) =>
          row && row.distance === row.leastDistance && Math.abs(row.settings.lambda - row.bestLambda) <= 0.25,
        hints: [
          "Slide λ and watch the log-likelihood rise and fall. The bits must still be the best ones.",
          `The best ${tex`\sigma(\lambda)`} is the share of pixels that are right, so λ is ln(right ÷ wrong).`,
        ],
      },
    },
  ],
};
