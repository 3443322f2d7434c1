import { WIDGETS } from "../player/preset.ts";
import { settingOf } from "../protocol/settings.ts";
import { percent } from "../util/format.ts";
import { ofFigures, peak, player, pointsOf } from "./helpers.ts";
import type { Lesson, StageSetup } from "./lesson.ts";

/** The indices of the figures among those of the study of the prior. */
const ENTROPIES = 0;
const HEAT = 1;
const MOMENTS = 2;
const LEVELS = 7;
const MEAN_LEVEL = 8;

const priorStage = (g: number, ...figures: number[]): StageSetup => ({
  ...player(
    { model: "hfm", dataset: "four-features", rows: 100, features: 20, g },
    { controls: ["features", "g"], panels: [["figures"]], instruments: false, hidesProgress: true, without: WIDGETS },
  ),
  study: { name: "prior", figures, atOnce: true },
});

export const prior: Lesson = {
  id: "prior",
  title: "A prior fixed in advance",
  summary: "Relevance, resolution, and the transition at g = ln 2.",
  stages: {
    levels: priorStage(Math.LN2, LEVELS, MOMENTS),
    entropies: priorStage(0.3, ENTROPIES, LEVELS),
    transition: priorStage(1, MEAN_LEVEL, HEAT),
  },
  parts: [
    {
      stage: "levels",
      text: `Now a second model, from a paper by Xie and Marsili. Its codes are called [[feature|features]], numbered from coarse to fine, and a row’s hidden bits are its state ${tex`s`}. The [[prior]] is fixed by the state’s [[level]] ${tex`m_s`}: ${tex`p(s)\propto e^{-g\max(m_s-1,0)}`}. Levels 0 and 1 are free, and hold one state each. Each further level costs ${tex`g`} more, but holds twice as many. At ${tex`g=\ln 2`}, which level is the likeliest?`,
      predict: {
        options: ["The lowest, which is cheapest", "The highest, which has most states", "All are equally likely"],
        outcome: ofFigures((figures) => {
          const [likeliest, most] = peak(pointsOf(figures[LEVELS]));
          const [, least] = peak(pointsOf(figures[LEVELS]), -1);
          return {
            option: most - least < 0.002 ? 2 : Number(likeliest > 1),
            text: `The likeliest level has ${percent(most)}, and the least likely ${percent(least)}. One step up halves a state’s probability and doubles the number of states. Now set g to 0.5 and to 0.9, and see the balance tip.`,
          };
        }),
      },
    },
    {
      stage: "entropies",
      text: "Two [[entropy|entropies]] describe a prior. [[resolution|Resolution]] counts how many states are in play, and is greatest when all are equally likely. [[relevance|Relevance]] counts how many different <i>costs</i> are in play: it is low when a few levels hold nearly all the probability, be they the lowest or the highest. <b>Change g</b>, and compare the levels with the two curves.",
    },
    {
      stage: "transition",
      text: "Below ln 2 a typical state uses nearly every feature, and above it only the first few. The specific heat, the variance of the level, peaks between the two, as in the paper’s Fig. 1. <b>Raise Features to 100</b>, and watch a gentle slope become a cliff.",
    },
    {
      stage: "entropies",
      text: "Set g to where the relevance is greatest, to within 0.03.",
      exercise: {
        task: ({ run, figures }) =>
          run && figures && Math.abs(settingOf(run.settings, "g") - peak(pointsOf(figures[ENTROPIES], 1))[0]) <= 0.03,
        notYet: "The figures are not ready yet.",
        hints: [
          "An entropy is greatest when its outcomes are equally likely.",
          "Which g made every level equally likely?",
        ],
      },
    },
    {
      stage: "levels",
      text: "Set Features to 4, and g to 0.693. What is the probability that feature 4 is on?",
      exercise: {
        number: ofFigures((figures) => pointsOf(figures[MOMENTS])[3]?.[1]),
        within: 0.004,
        notYet: "The figures need at least four features.",
        hints: [
          "Did you change Features? The last feature is on exactly when the level is the highest.",
          "The levels run from 0 to 4, and are equally likely.",
        ],
      },
    },
  ],
};
