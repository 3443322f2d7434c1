import type { Figure } from "../protocol/studies.ts";
import { argmax, ended, ofFigures, peak, player, rowsOf } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

const ANSWERS = { model: "hfm", dataset: "big-five", rows: 6000, features: 5 } as const;
const TRAITS = ["Extraversion", "Neuroticism", "Agreeableness", "Conscientiousness", "Openness"];

/** The trait on which each feature is strongest. */
const traitsOf = ([figure]: Figure[]) => (figure && "values" in figure ? rowsOf(figure.values).map(argmax) : []);

export const personality: Lesson = {
  id: "personality",
  title: "Personality, and joining two data sets",
  summary: "Find the Big Five in a questionnaire, and read digits as answers.",
  stages: {
    traits: {
      ...player(ANSWERS, {
        controls: ["features"],
        panels: [["features", "likelihoodByFeatures"], ["figures"], ["origin"]],
      }),
      study: { name: "blocks", figures: [0, 1] },
    },
    joined: { heavy: { settings: ANSWERS, study: "join" } },
  },
  parts: [
    {
      stage: "traits",
      text: "Each [[row]] is one person’s answers to fifty questions, ten for each of five traits. The model is not told which belong together. These are yes-or-no answers, simulated from our fit to the real ones. How many different traits will lead its five [[feature|features]]?",
      predict: {
        options: ["One or two: a general mood swamps the rest", "Three or four", "All five"],
        outcome: ofFigures((figures) => {
          const found = new Set(traitsOf(figures)).size;
          return {
            option: found === 5 ? 2 : Number(found > 2),
            text: `They lead with ${traitsOf(figures)
              .map((trait) => TRAITS[trait]?.toLowerCase())
              .join(", ")}. The second figure is our fit to the real US answers, as in the paper’s Fig. 7.`,
          };
        }),
      },
    },
    {
      stage: "joined",
      text: `Every such model has the same [[prior]], so two of them can be joined at their hidden bits: read a row with one, and draw its state ${tex`s`} with the other. Here people become digits, and digits become answers. <b>Look for people who get similar pictures.</b> The match is only one of rank, first feature with first feature: it does not mean that sevens are anxious.`,
    },
    {
      stage: "traits",
      text: "Play to the end. Which trait does the first, coarsest feature weigh most?",
      exercise: {
        options: TRAITS,
        choice: ofFigures((figures) => traitsOf(figures)[0]),
        hints: [
          "A question’s name starts with its trait’s letter.",
          "Or find the brightest cell in the first row of the figure “This model”.",
        ],
      },
    },
    {
      stage: "traits",
      text: "The paper finds the [[joint likelihood]] highest at six or seven features. Raise Features to 8 and play to the end. At how many is it highest here, for the training rows?",
      exercise: {
        number: ended(({ series, features }) => (features.rows < 8 ? undefined : peak(series.trainingJoint)[0])),
        notYet: "The run has to reach its end, with at least eight features.",
        within: 0,
        hints: [
          "Read the training curve. The button in the chart’s corner lists its numbers.",
          "Each further feature must explain more than its bit costs.",
        ],
      },
    },
  ],
};
