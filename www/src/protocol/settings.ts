// The one table of settings: the core's, and those that choose the data.
import {
  type Domain,
  type HammingSettings,
  type HfmSettings,
  type RbmSettings,
  type Setting,
  settings,
} from "hidden-bits/settings";
import { dataHelp, refusal } from "../models/controls.ts";
import { catalogue, type DatasetName, entryOf } from "./catalogue.ts";
import type { OwnData } from "./own-data.ts";

const MODELS = ["hamming", "hfm", "rbm"] as const;
export type ModelName = (typeof MODELS)[number];

export interface DataSettings {
  model: ModelName;
  dataset: DatasetName;
  rows: number;
  noise: number;
  missing: number;
  firstFeatures: number;
}

type AllSettings = DataSettings & HammingSettings & HfmSettings & RbmSettings;
export type SettingName = keyof AllSettings;
export type Value = Setting["default"];

/** What decides a run. Anything left out takes its default. */
export type RunSettings = Pick<DataSettings, "model" | "dataset"> &
  Partial<AllSettings> & {
    /** The data set called "own". */
    own?: OwnData;
    /** The real file, in place of simulated rows. */
    file?: File;
    /** How a second run, to compare with, differs. */
    versus?: Partial<AllSettings>;
  };

/** The settings that apply to a run's model and data set. */
export function tableFor(run: RunSettings): Partial<Record<SettingName, Setting>> {
  const [{ model }, { rows, defaultRows }] = [run, entryOf(run)];
  return {
    model: { help: dataHelp.model, default: "hamming", domain: { type: "choice", options: MODELS } },
    dataset: {
      help: dataHelp.dataset,
      default: "digits",
      domain: { type: "choice", options: [...Object.keys(catalogue), "own"] },
    },
    rows: {
      help: dataHelp.rows,
      default: defaultRows,
      domain: { type: "integer", min: Math.min(10, rows), max: rows },
    },
    noise: { help: dataHelp.noise, default: 0, domain: { type: "number", min: 0, max: 0.5 } },
    missing: { help: dataHelp.missing, default: 0, domain: { type: "number", min: 0, max: 0.95 } },
    ...(model === "hfm" && {
      firstFeatures: { help: dataHelp.firstFeatures, default: 0, domain: { type: "integer", min: 0, max: 127 } },
    }),
    ...settings[model],
  };
}

const DATA_SETTINGS = ["dataset", "rows", "noise", "missing", "seed"] as const;

/** Whether two compared runs must share a setting. */
export const isDataSetting = (name: string) => DATA_SETTINGS.some((shared) => shared === name);

/** The settings of the run that this one is compared with. */
export function comparedSettings({ versus, ...run }: RunSettings): RunSettings | undefined {
  if (!versus) return undefined;
  const { model = run.model } = versus;
  const data = Object.fromEntries(DATA_SETTINGS.map((name) => [name, settingOf(run, name)]));
  return {
    ...(model === run.model && run),
    ...versus,
    ...data,
    model,
    dataset: run.dataset,
    own: run.own,
    file: run.file,
  };
}

export function settingOf<Name extends SettingName>(run: RunSettings, name: Name): AllSettings[Name] {
  return (run[name] ?? tableFor(run)[name]?.default) as AllSettings[Name];
}

const allAtOnce = (run: RunSettings) => run.model === "hfm" && settingOf(run, "method") === "all-at-once";
const oneAtATime = (run: RunSettings) => !allAtOnce(run);
const inBatches = (run: RunSettings) => run.model === "rbm" || allAtOnce(run);
const scheme =
  (...schemes: string[]) =>
  (run: RunSettings) =>
    schemes.includes(settingOf(run, "scheme"));
const sampled = (run: RunSettings) => !scheme("fixed-point")(run);
const byRates = (run: RunSettings) => settingOf(run, "latentPrior") === "bernoulli";

/** Settings that have an effect only alongside others. */
const CONDITIONS: Partial<Record<SettingName, (run: RunSettings) => boolean>> = {
  growth: oneAtATime,
  mStep: oneAtATime,
  tolerance: oneAtATime,
  rounds: allAtOnce,
  block: allAtOnce,
  firstFeatures: allAtOnce,
  batchSize: inBatches,
  learningRate: inBatches,
  g: (run) => run.model === "hfm" || !byRates(run),
  latentRate: byRates,
  learnRates: byRates,
  codeRate: (run) => settingOf(run, "codePrior") !== "flat",
  steepness: (run) => settingOf(run, "codePrior") === "step-exp",
  coolness: scheme("reheating", "tempering"),
  reheats: scheme("reheating"),
  temperatures: scheme("tempering"),
  search: sampled,
  sampler: sampled,
  burnIn: sampled,
  samples: sampled,
  patience: (run) => sampled(run) && settingOf(run, "search"),
};

export const matters = (run: RunSettings, name: SettingName) =>
  name in tableFor(run) && (CONDITIONS[name]?.(run) ?? true);

/** The part of a run's settings that goes to its model. */
export function modelOptions(run: RunSettings): Partial<AllSettings> {
  return Object.fromEntries(
    Object.keys(settings[run.model]).map((name) => [name, settingOf(run, name as SettingName)]),
  );
}

/** Reads a value that was typed, or given in a link. What makes no sense stays text, so that a refusal can quote it. */
export function valueFrom({ type }: Domain, typed: string): Value {
  if (type === "choice") return typed;
  if (type === "flag") return typed === "true" || (typed !== "false" && typed);
  const numbers = (type === "list" ? typed.match(/[^\s,;]+/g) : typed.match(/\S.*/g))?.map(Number) ?? [];
  return numbers.some(Number.isNaN) ? typed : type === "list" ? numbers : (numbers[0] ?? "");
}

function permits({ domain }: Setting, value: Value): boolean {
  if (domain.type === "flag") return typeof value === "boolean";
  if (domain.type === "choice") return typeof value === "string" && domain.options.includes(value);
  if (domain.type === "list") {
    const isCount = (item: number) => Number.isInteger(item) && item >= domain.min && item <= domain.max;
    return typeof value === "object" && value.length <= domain.longest && value.every(isCount);
  }
  const inRange = typeof value === "number" && value >= domain.min && value <= domain.max;
  return inRange && (domain.type === "number" || Number.isInteger(value));
}

/** Why a value cannot be used, if it cannot. */
export function problemWith(run: RunSettings, name: SettingName, value: Value): string | undefined {
  const setting = tableFor(run)[name];
  return !setting || permits(setting, value) ? undefined : refusal(name, setting.domain, value);
}
