import { type RunSettings, settingOf } from "../protocol/settings.ts";
import { percent } from "../util/format.ts";
import { bothEnded, ended, latest, player } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

const PLAIN = { model: "hamming", dataset: "digits", rows: 30, search: false, burnIn: 60, samples: 20 } as const;
const CONTROLS = ["kind", "scheme", "codePrior", "search"] as const;

const against = (versus: Partial<RunSettings>, first: Partial<RunSettings> = {}) =>
  player(
    { ...PLAIN, ...first, versus },
    { controls: CONTROLS, panels: [["flow"]], compared: [["features"], ["errorCurve"]] },
  );

export const stuck: Lesson = {
  id: "stuck",
  title: "Getting stuck",
  summary: "Why a correct sampler can sit on a wrong answer, and five ways out.",
  stages: {
    search: against({ search: true }),
    priors: against({ codePrior: "bernoulli" }, { dataset: "bars", rows: 300, noise: 0.2 }),
    heat: against({ scheme: "tempering" }, { scheme: "reheating", kind: "signed", codes: 8 }),
    fixed: against({ scheme: "fixed-point" }, { kind: "signed", codes: 8 }),
    alone: player(PLAIN, {
      controls: [...CONTROLS, "codes", "lambda", "learnLambda"],
      panels: [["flow"], ["errorCurve", "phases"]],
    }),
  },
  parts: [
    {
      stage: "search",
      text: "A is a plain [[chain]] of [[Gibbs sampling]], which is certain to find the [[posterior]] if it runs long enough. B cheats: now and then it wipes a code, re-seeds it from a pixel that it gets wrong, and keeps the result if that is no worse. Which will rebuild these clean digits perfectly?",
      predict: {
        options: ["Both", "Only A", "Only B", "Neither"],
        outcome: bothEnded((run, second) => {
          const [a = 0, b = 0] = [run, second].map((side) => latest(side, "cleanError"));
          return {
            option: 2 * Number(a > 0) + Number(b > 0),
            text: `A leaves ${percent(a)} wrong, and B ${percent(b)}. A’s curve goes flat at a local optimum: to improve, many bits must change together, and each alone makes things worse. “Long enough” can be longer than the age of the universe.`,
          };
        }),
      },
    },
    {
      stage: "priors",
      text: "A [[prior]] can tilt the [[landscape]]. These pictures light each bar at random, and neither run searches. B’s Bernoulli prior expects codes to be small, so a pixel must earn its place in one. <b>Press Play and compare the codes.</b> The prior alone helps only a little. Then switch the search on in B.",
    },
    {
      stage: "heat",
      text: `A low ${tex`\lambda`} flattens the landscape, as heat would, and lets a chain leave a [[local optimum]]. A is <i>reheated</i>: λ is lowered and restored three times. B uses [[tempering]], with three hotter copies that may swap in. <b>Press Play, and try a few seeds.</b> Neither is a sure cure.`,
    },
    {
      stage: "fixed",
      text: "Or give up sampling, and set each bit by a plain majority vote until nothing changes. That reaches a [[fixed point]] within a few rounds. <b>Press Play</b>, and compare B with the chain. It is quick, but with no noise to part them, its codes tend to collapse to one average digit.",
    },
    {
      stage: "alone",
      text: "With the search off, get a perfect reconstruction. You may change the kind, the number of codes, the scheme and the [[seed]].",
      exercise: {
        task: ended((run) => !settingOf(run.settings, "search") && latest(run, "cleanError") === 0),
        hints: [
          "The minimal kind sticks hardest. Votes that add up give a smoother landscape.",
          "Try the signed kind with eight codes and reheating. A spare code helps.",
        ],
      },
    },
    {
      stage: "alone",
      text: "Melt a run by hand. Play it, drag Rewind back to a step before the 50th, switch “Learn λ” off, set λ below 0.5, and play to the end.",
      exercise: {
        task: ended(
          ({ run, settings }) =>
            !settingOf(settings, "learnLambda") &&
            run.edits.some(({ step, name, value }) => name === "lambda" && step < 50 && Number(value) < 0.5),
        ),
        hints: [
          "Rewind is the long slider under Play. Stop above step 0, since a change there starts a new run.",
          "A line above the panels lists the changes that were made on the way.",
        ],
      },
    },
  ],
};
