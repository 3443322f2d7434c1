import type { Snapshot } from "../protocol/snapshot.ts";
import { signedNumber } from "../util/format.ts";
import { ended, latest, ofFigures, peak, player, pointsOf } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

const MNIST = { model: "hfm", dataset: "mnist-12", features: 12 } as const;
const gap = (run: Snapshot) => latest(run, "trainingJoint") - latest(run, "heldOutJoint");

export const handwriting: Lesson = {
  id: "handwriting",
  title: "Handwriting",
  summary: "The coupling g, overfitting, and features that stay put.",
  stages: {
    few: player(
      { ...MNIST, rows: 100 },
      { controls: ["rows", "features", "g"], panels: [["flow"], ["likelihoodByFeatures", "generated"]] },
    ),
    "varying-g": { heavy: { settings: { ...MNIST, growth: "paper" }, study: "coupling" } },
    "stable-features": { heavy: { settings: { ...MNIST, rows: 4000, growth: "paper" }, study: "stability" } },
  },
  parts: [
    {
      stage: "few",
      text: "Real digits have no true number of features. We give the model twelve, and only 100 digits to learn from: that is 1,872 weights for 14,400 pixels. As features are added, what will the [[joint likelihood]] of [[held out|held-out]] digits do?",
      predict: {
        options: ["Rise all the way, like the training rows’", "Peak, and then fall"],
        outcome: ended((run) => {
          const [features] = peak(run.series.heldOutJoint);
          return {
            option: Number(features < run.features.rows),
            text: `It is highest at ${features} features, and ends ${signedNumber(gap(run), 1)} nats below the training rows. That is overfitting: late features learn the quirks of a handful of rows.`,
          };
        }),
      },
    },
    {
      stage: "varying-g",
      text: `A larger ${tex`g`} makes detail dearer, so rows use fewer features. These are the paper’s Figs. 3, 4 and 6, scaled down. <b>Find where the likelihood starts to drop</b>, and where the states in use are closest to the [[prior]] by [[KL]]. The paper finds the held-out likelihood rising with g, and KL small above ln 2; at this size we find neither.`,
    },
    {
      stage: "stable-features",
      text: "Because coarse features come first, adding a fine one should leave them alone. In the first figure each row is a stage of the fit, and a dark cell is a [[feature]] that already looks as it will in the end. <b>Compare the early features with the late ones</b>, there and in the fits to fewer rows (the paper’s Fig. 5). With only 4,000 rows, the first few still shift until there are about seven.",
    },
    {
      stage: "few",
      text: "Cure the [[overfitting]]. Keeping twelve features, bring the held-out joint within 1 [[nat]] of the training joint.",
      exercise: {
        task: ended((run) => run.features.rows >= 12 && gap(run) < 1),
        hints: ["The surest cure is more data.", "Try 20,000 rows."],
      },
    },
    {
      stage: "varying-g",
      text: "Of the six values tried, which g brings the states in use closest to the prior?",
      exercise: {
        number: ofFigures((figures) => peak(pointsOf(figures[1]), -1)[0]),
        within: 0.05,
        notYet: "The figures have not loaded yet.",
        hints: ["Closest means the least KL.", "The button in the chart’s corner lists its numbers."],
      },
    },
  ],
};
