import { bothEnded, ended, peak, player } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

const FOUR = { model: "hfm", dataset: "four-features", rows: 6000, features: 6, g: 0.7 } as const;
const SIDE = [["features"], ["likelihoodByFeatures"]] as const;

export const em: Lesson = {
  id: "em",
  title: "EM, step by step",
  summary: "Grow four planted features, by two rules, hard and soft.",
  stages: {
    steps: player(FOUR, {
      speed: 20,
      controls: ["g"],
      panels: [["flow"], ["objectiveCurve", "phases"]],
      chosen: { inspected: "bit" },
    }),
    grow: player(
      { ...FOUR, features: 8 },
      { speed: 50, controls: ["g", "features"], panels: [["flow"], ["likelihoodByFeatures", "objectiveCurve"]] },
    ),
    rules: player(
      { ...FOUR, features: 4, versus: { growth: "paper" } },
      { controls: ["growth"], panels: [["flow"]], compared: SIDE },
    ),
    soft: player(
      { ...FOUR, features: 4, versus: { method: "soft" } },
      { controls: ["method"], panels: [["flow"]], compared: [["features"], ["objectiveCurve"]] },
    ),
  },
  parts: [
    {
      stage: "steps",
      text: `Each [[feature]] adds its weights to the [[log-odds]] of the pixels: ${tex`p(x_j{=}1\mid s)=\sigma(a_j+\sum_i s_i w_{ij})`}. Given the bits, the weights are easy to fit, and given the weights, the bits are. [[EM]] takes turns: an [[M-step]], then an [[E-step]]. <b>Press “Slow motion”</b> in the inspector beneath the pictures, which then shows the sum behind each phase.`,
    },
    {
      stage: "grow",
      text: "Four faint shapes made these pictures. EM adds one feature, settles, and adds the next, up to eight. At how many features will the [[joint likelihood]] be highest?",
      predict: {
        options: ["Fewer than four", "Four", "More than four: a new feature can only help"],
        outcome: ended(({ series }) => {
          const [features] = peak(series.trainingJoint);
          return {
            option: 1 + Math.sign(features - 4),
            text: `It peaks at ${features}, as in the paper’s Fig. 2. Each feature adds a level to the prior, which spreads its probability thinner. One that only fits noise does not repay that.`,
          };
        }),
      },
    },
    {
      stage: "rules",
      text: "Where should a new feature start? The paper, B, switches it on in the rows that are described worst. We, A, follow the main direction of what is still unexplained, and may flip or swap features afterwards. <b>Press Play, and try a few seeds.</b> Under each feature is its [[cosine]] with the true one, which we planted in the data.",
    },
    {
      stage: "soft",
      text: "Hard EM, A, gives each row its one best state. Soft EM, B, weighs every state by its [[posterior]], so that its [[objective]] is the [[marginal likelihood]]. <b>Press Play.</b> Both find the shapes. B’s objective ends a little higher, since a sum over states exceeds its largest term.",
    },
    {
      stage: "steps",
      text: `Take a few steps, and inspect any hidden bit. By how many [[nat|nats]] would ${tex`\ln p(x,s)`} change if that bit went from 0 to 1?`,
      exercise: {
        number: ({ run }) =>
          run?.inspection?.variable.kind === "bit" ? run.inspection.explanation?.sums[0]?.total : undefined,
        within: 0.06,
        notYet: "Pause after at least one step, and choose “Hidden bit” in the inspector.",
        hints: [
          "That change is the bit’s log-odds: the prior’s term plus one term for each pixel.",
          "The inspector adds them up. Mind the sign.",
        ],
      },
    },
    {
      stage: "rules",
      text: "Play both runs to the end. How many of B’s features match the planted one above them, with a cosine of at least 0.95 in size?",
      exercise: {
        number: bothEnded((_, { truth }) => truth?.cosines?.filter((cosine) => Math.abs(cosine) >= 0.945).length),
        within: 0,
        hints: [
          "The cosine is the last number beneath each feature.",
          "A right shape in the wrong place does not count. One with its colours swapped does.",
        ],
      },
    },
  ],
};
