import { settingOf } from "../protocol/settings.ts";
import { percent } from "../util/format.ts";
import { ended, latest, limitsReached, player } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

const MACHINE = {
  model: "hamming",
  dataset: "digits",
  rows: 400,
  codePrior: "bernoulli",
  patience: 60,
  samples: 50,
} as const;
const STAGES = ["clean", "noisy", "restored"] as const;

export const denoising: Lesson = {
  id: "denoising",
  title: "Denoising and filling in",
  summary: "Restore flipped and missing pixels, without ever seeing a clean picture.",
  stages: {
    noise: player(
      { ...MACHINE, noise: 0.3 },
      { controls: ["noise", "missing"], panels: [STAGES, ["errorCurve", "phases"]] },
    ),
    holes: player(
      { ...MACHINE, missing: 0.7 },
      { controls: ["noise", "missing"], panels: [STAGES, ["sketch", "features"]] },
    ),
  },
  parts: [
    {
      stage: "noise",
      text: "We flip 30% of the pixels at random, and show the machine only the result. It has seven [[code|codes]], so seven bits a picture. How many pixels of its reconstruction will differ from the clean digits, which it never sees?",
      predict: {
        options: ["Under 5%", "From 5% to 20%", "About 30%: it cannot know better than its data"],
        outcome: ended((run) => ({
          option: limitsReached(latest(run, "cleanError"), 0.05, 0.2),
          text: `${percent(latest(run, "cleanError"))} are wrong. Strokes repeat from picture to picture, and noise does not. With seven bits there is room for the strokes alone, and each bit is decided by a vote of many pixels.`,
        })),
      },
    },
    {
      stage: "holes",
      text: "A missing pixel is gentler than a flipped one: it simply casts no vote. Here 70% are missing, shown grey. <b>Press Play.</b> Then, on the pad, <b>erase half a bar, and cover a whole one</b>. The restored picture is the mean over the [[posterior]], so a half-lit bar is one that the machine is unsure of.",
    },
    {
      stage: "noise",
      text: `Nobody tells the machine how noisy the data is, but it learns ${tex`\lambda`}. Play to the end and read λ beside the formulas. What share of pixels does the model expect to be flipped, ${tex`\sigma(-\lambda)`}, in per cent?`,
      exercise: {
        number: ended(({ reconstruction }) => 100 * Math.min(...reconstruction.values)),
        within: 1,
        inPercent: true,
        hints: [`${tex`\sigma(-\lambda)=1/(1+e^{\lambda})`}.`, "It should come out close to the Noise slider."],
      },
    },
    {
      stage: "noise",
      text: "Find where it breaks. With no pixels missing, set a noise below 50% at which more than 10% of the restored pixels are wrong.",
      exercise: {
        task: ended(
          (run) =>
            settingOf(run.settings, "missing") === 0 &&
            settingOf(run.settings, "noise") < 0.5 &&
            latest(run, "cleanError") > 0.1,
        ),
        hints: ["A bar has only twelve pixels to vote with.", "Try about 43%, and let the run end."],
      },
    },
  ],
};
