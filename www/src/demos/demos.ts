// The demos and the Lab. Each is a preset: some settings, the controls to offer and the panels to show.
import { descriptors, modelNames, modelOf, panelsWithRole } from "../models/index.ts";
import type { Preset } from "../player/preset.ts";
import { catalogue } from "../protocol/catalogue.ts";
import { modelTables, type RunSettings, type SettingName } from "../protocol/settings.ts";
import { keysOf } from "../util/objects.ts";

const HAMMING_EXTRAS = [
  "rows",
  "missing",
  "sampler",
  "lambda",
  "learnLambda",
  "codePrior",
  "codeRate",
  "latentRate",
  "learnRates",
  "patience",
  "burnIn",
  "samples",
] as const;
/**
 * The settings that come with each kind of Hamming Machine. A prior that favours small codes suits the minimal kind.
 * The other kinds need large codes, which vote against the dark pixels too, and they start from a lower λ.
 */
const BY_KIND = {
  minimal: { codePrior: "bernoulli", lambda: 2 },
  sparse: { codePrior: "flat", lambda: 0.3 },
  signed: { codePrior: "flat", lambda: 0.3 },
} as const;
/** A table's columns differ widely in how often they are lit, so each gets noise rates of its own. */
const COLUMN_NOISE = { noiseModel: "per-column", codePrior: "learned" } as const;
/** The light core has no noise rates for each column. */
const ONE_LAMBDA = { noiseModel: ["shared"] };
/** An RBM needs some thousands of updates, so a data set with fewer rows gets more epochs. */
const epochsFor = (rows: number) => ({ epochs: Math.max(20, 10 * Math.round(10_000 / rows)) });
const BY_DATASET = Object.fromEntries(
  Object.entries(catalogue).map(([name, { defaultRows }]) => [name, epochsFor(defaultRows)]),
);
const FOR_OWN_DATA = { ...epochsFor(2000), codes: 8, upperCodes: [] };
const HFM_EXTRAS = ["noise", "missing", "mStep", "ridge", "tolerance", "exactLimit", "beam"] as const;

/** Joins lists into one without repeats, in which the items of each list keep their order. */
function interleave<Item>(lists: (readonly Item[])[]): Item[] {
  const joined: Item[] = [];
  for (const list of lists) {
    for (const [index, item] of list.entries()) {
      const next = joined.findIndex((other) => list.includes(other, index + 1));
      if (!joined.includes(item)) joined.splice(next < 0 ? joined.length : next, 0, item);
    }
  }
  return joined;
}

/** The run on the first screen. */
export const opening: RunSettings = {
  model: "hamming",
  dataset: "worn-digits",
  rows: 300,
  noise: 0.1,
  codePrior: "bernoulli",
  patience: 120,
  samples: 20,
  seed: 1,
};

export const demos = {
  digits: {
    settings: { model: "hamming", dataset: "digits", rows: 300, noise: 0.2, codePrior: "bernoulli", seed: 1 },
    light: true,
    speed: 20,
    controls: ["dataset", "kind", "codes", "search"],
    moreControls: ["noise", ...HAMMING_EXTRAS],
    choices: { dataset: ["digits", "worn-digits", "bars"], ...ONE_LAMBDA },
    implied: { kind: BY_KIND },
    embedded: [["flow"], ["errorCurve"]],
    panels: [["flow"], ["errorCurve", "phases"]],
  },
  features: {
    settings: { model: "hfm", dataset: "four-features", rows: 6000, features: 8, g: 0.7 },
    speed: 10,
    controls: ["g", "growth", "features"],
    moreControls: ["rows", ...HFM_EXTRAS],
    embedded: [["flow"], ["objectiveCurve", "likelihoodByFeatures"]],
    panels: [["flow"], ["objectiveCurve", "likelihoodByFeatures", "phases"]],
  },
  denoising: {
    settings: { model: "hamming", dataset: "digits", rows: 500, noise: 0.25, codePrior: "bernoulli" },
    light: true,
    speed: 200,
    controls: ["noise", "missing"],
    moreControls: ["kind", "codes", "search", ...HAMMING_EXTRAS.filter((name) => name !== "missing")],
    choices: ONE_LAMBDA,
    implied: { kind: BY_KIND },
    embedded: [["clean", "noisy", "restored"]],
    panels: [
      ["clean", "noisy", "restored"],
      ["sketch", "features"],
      ["errorCurve", "phases"],
    ],
  },
  handwriting: {
    settings: { model: "hfm", dataset: "mnist-12", rows: 10000, features: 12 },
    fullSize: [
      { rows: 60000, features: 31 },
      { rows: 60000, features: 31, method: "monte-carlo", latentPrior: "bernoulli" },
    ],
    speed: 1000,
    controls: ["rows", "features", "g", "backend"],
    moreControls: ["method", "latentPrior", "growth", "learnRidge", ...HFM_EXTRAS],
    embedded: [["flow"], ["likelihoodByFeatures", "generated"]],
    panels: [["flow"], ["likelihoodByFeatures", "generated", "phases"], ["objectiveCurve"], ["benchmark"]],
  },
  which: {
    // The run only holds the data. Its model is never fitted.
    settings: { model: "hfm", dataset: "house-votes" },
    speed: 50,
    study: "models",
    controls: ["dataset"],
    moreControls: ["rows", "noise", "missing"],
    without: ["transport", "speed"],
    hidesProgress: true,
    embedded: [["comparison"]],
    panels: [["origin"], ["comparison"]],
  },
  // The Lab offers every model, so it takes its controls and panels from the descriptors.
  lab: {
    settings: {
      ...BY_DATASET["mnist-279"],
      model: "hamming",
      dataset: "mnist-279",
      codes: 12,
      upperCodes: [4],
      patience: 30,
      codePrior: "bernoulli",
    },
    speed: 50,
    followsModelsSpeed: true,
    instruments: true,
    controls: ["model", "dataset", ...interleave(descriptors.map(({ mainControls }) => mainControls))],
    moreControls: [
      ...new Set([
        ...([
          "rows",
          "noise",
          "missing",
          "noiseModel",
          "search",
          "latentPrior",
          "g",
          "firstFeatures",
          "untilPlateau",
        ] as const),
        ...modelNames.flatMap((model) => keysOf<SettingName>(modelTables[model])),
      ]),
    ],
    implied: {
      kind: BY_KIND,
      model: Object.fromEntries(modelNames.map((model) => [model, modelOf({ model }).labSettings ?? {}])),
      method: { soft: { features: 8 }, "all-at-once": { untilPlateau: true } },
      dataset: { ...BY_DATASET, own: FOR_OWN_DATA },
      layout: { table: COLUMN_NOISE, pictures: { noiseModel: "shared" } },
      noiseModel: { "per-column": COLUMN_NOISE },
    },
    embedded: [["flow"], panelsWithRole("progress")],
    panels: [
      ["origin"],
      ["flow"],
      ...panelsWithRole("wide").map((name) => [name]),
      [...panelsWithRole("progress", "detail"), "phases"],
      ["studies"],
      ["sketch", "shipped"],
      ["benchmark"],
    ],
  },
} satisfies Record<string, Preset>;

export type DemoName = keyof typeof demos;
