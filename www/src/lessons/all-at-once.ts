import { signedNumber } from "../util/format.ts";
import { bothEnded, ended, latest, player } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

const TOGETHER = { model: "hfm", method: "all-at-once", learningRate: 0.05 } as const;

export const allAtOnce: Lesson = {
  id: "all-at-once",
  title: "All at once, and against an RBM",
  summary: "A hundred features by dealing out states, and a model that learns its prior.",
  stages: {
    deal: player(
      { ...TOGETHER, dataset: "mnist-12", features: 14, learningRate: 0.2 },
      { speed: 5, controls: ["features", "rounds"], panels: [["flow"], ["objectiveCurve", "phases"]] },
    ),
    fashion: {
      heavy: {
        settings: { ...TOGETHER, dataset: "fashion", rows: 60000, features: 100, rounds: 12, block: 256 },
        study: "gallery",
      },
    },
    drifting: { heavy: { settings: { model: "hfm", dataset: "mnist-12", rows: 5000 }, study: "drift" } },
    strangers: {
      heavy: {
        settings: {
          model: "rbm",
          dataset: "mnist-28",
          rows: 10000,
          features: 100,
          gibbsSteps: 5,
          epochs: 10,
          annealingSteps: 10,
        },
        study: "transfer",
      },
    },
    race: player(
      {
        model: "hfm",
        dataset: "mnist-12",
        features: 8,
        versus: { model: "rbm", features: 8, training: "pcd", epochs: 60 },
      },
      {
        speed: 1000,
        controls: ["features"],
        panels: [["flow"]],
        compared: [["features"], ["likelihoodByFeatures", "likelihoodByEpoch"]],
      },
    ),
  },
  parts: [
    {
      stage: "deal",
      text: `A hundred features have too many states to try. So draw one state ${tex`s`} for each row from the [[prior]], once and for all, and let the [[E-step]] only deal them out again: an [[assignment]]. Here we use 14 features. The weights start as noise, and no row can ask for a state that is not in the pack. Can anything be learned?`,
      predict: {
        options: ["No: the states say nothing about the rows", "Yes"],
        outcome: ended((run) => {
          const [start = 0, end] = [run.series.objective?.[2]?.[1], latest(run, "objective")];
          return {
            option: Number(end > start + 2),
            text: `After the first round the objective was ${signedNumber(start, 1)}, and now it is ${signedNumber(end, 1)}. Even random weights deal like states to like rows, and each M-step strengthens that likeness.`,
          };
        }),
      },
    },
    {
      stage: "fashion",
      text: "The same method, with 100 features on all 60,000 pictures of Fashion-MNIST: the paper’s Fig. 8. <b>Compare the first features with the last</b>, which few rows use, and look for near twins. The generated clothes come straight from the prior, with no chain to wait for.",
    },
    {
      stage: "drifting",
      text: "An [[RBM]] has the same kind of weights, but learns its prior, by [[contrastive divergence]]. Its hidden bits have no order. Here both models grow one bit at a time, as in the paper’s Fig. 5. <b>See whose features are nearer their final form</b> on the way. The paper finds that the RBM’s are disturbed more. At this small size, we do not.",
    },
    {
      stage: "strangers",
      text: "This RBM has seen only digits, and is handed clothes. It redraws them with the strokes of digits. <b>Read the caption</b>: it finds the states that it needs for that very unlikely. The paper’s Fig. 9 shows the same with letters, which are nearer to digits and come out better. In the Lab, you can draw it one.",
    },
    {
      stage: "race",
      text: "A is the hierarchical model, and B an RBM. Play both to the end. With eight hidden bits each, which gives [[held out|held-out]] digits the higher [[marginal likelihood]]?",
      exercise: {
        options: ["A, the hierarchical model", "B, the RBM"],
        choice: bothEnded((run, second) => Number(latest(second, "heldOutMarginal") > latest(run, "heldOutMarginal"))),
        hints: [
          "Compare “Held-out marginal” in the two legends.",
          "Both are negative, so the higher is the one nearer to 0.",
        ],
      },
    },
    {
      stage: "deal",
      text: "Stop the run on an assignment, by Step or by Rewind. How many rows did that step move to another state?",
      exercise: {
        number: ({ run }) => (run?.status.phase === "assign" ? run.status.changed : undefined),
        within: 0,
        notYet: "The latest step is not an assignment. Press Step until “Assign” is highlighted.",
        hints: ["Odd steps are assignments.", "The sentence beneath the formulas says what the latest step did."],
      },
    },
  ],
};
