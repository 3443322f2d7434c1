import { settingOf } from "../protocol/settings.ts";
import { percent } from "../util/format.ts";
import { bitsOn, ended, latest, limitsReached, player, rowsOf } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

const CLEAN = { model: "hamming", dataset: "digits", rows: 30, samples: 20 } as const;

export const digits: Lesson = {
  id: "digits",
  title: "Calculator digits",
  summary: "Let three kinds of machine invent their own codes.",
  stages: {
    learn: player(CLEAN, { speed: 50, controls: ["kind", "codes"], panels: [["flow"], ["errorCurve", "phases"]] }),
    kinds: player(
      { ...CLEAN, versus: { kind: "signed", codes: 8 } },
      { controls: ["kind", "codes"], panels: [["flow"]], compared: [["features"], ["reconstruction"]] },
    ),
    "error-by-codes": { heavy: { settings: CLEAN, study: "errors" } },
  },
  parts: [
    {
      stage: "learn",
      text: `Now Rukat’s Hamming Machine gets many pictures, each one [[row]] of the data, and no [[code|codes]]. It samples those too, helped by a [[search]]: first every [[hidden bit]] ${tex`z`}, then every entry of every code ${tex`u`}, then ${tex`\lambda`}. The ten digits are made of seven bars, and it has seven codes. How many of them will end up as exactly one bar?`,
      predict: {
        options: ["Fewer than half", "Most", "All seven"],
        outcome: ended((run) => {
          const bars = run.truth ? rowsOf(run.truth.features).map(String) : [];
          const found = rowsOf(run.features).filter((code) => bars.includes(String(code))).length;
          return {
            option: limitsReached(found, 4, 7),
            text: `Codes that are a single bar: ${found}. Wrong pixels: ${percent(latest(run, "cleanError"))}. Codes may share bars, and a speckle costs nothing where another code lights that pixel anyway. So there are many perfect solutions: change the seed to see another.`,
          };
        }),
      },
    },
    {
      stage: "kinds",
      text: `There are three ways to combine codes. A <i>minimal</i> code can only light pixels. A <i>signed</i> code votes +1 or −1 on every pixel, and the votes add up: ${tex`f=\sum_l z_l u_l`}. A <i>sparse</i> code may also abstain. <b>Press Play</b> to run two at once, then try the third kind. Red votes for a pixel, and blue against.`,
    },
    {
      stage: "error-by-codes",
      text: "Each point is a fresh fit with that many codes. Ten different pictures need at least four bits to tell them apart, and seven codes are surely enough for the minimal kind. <b>Find where each kind first reaches zero.</b> The button in the chart’s corner lists its numbers.",
    },
    {
      stage: "learn",
      text: "Seven bars, but do you need seven codes? Get a minimal machine with fewer to rebuild every digit without a wrong pixel.",
      exercise: {
        task: ended(
          (run) =>
            settingOf(run.settings, "kind") === "minimal" && run.features.rows < 7 && latest(run, "cleanError") === 0,
        ),
        hints: [
          "Lower “Codes” and play to the end. The error curve should touch 0%.",
          "Five are too few. If six get stuck, try another [[seed]].",
        ],
      },
    },
    {
      stage: "learn",
      text: "Run the machine to its end, and pick a digit in the Data panel. How many codes does it use?",
      exercise: {
        number: ended((run, { picked }) => bitsOn(run.latents, picked)),
        within: 0,
        hints: [
          "The codes that the picked row uses are outlined.",
          "Or count the ones in its outlined column of hidden bits.",
        ],
      },
    },
  ],
};
