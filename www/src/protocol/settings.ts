// The settings of a run: those of its model, which the package declares, and the few that the site adds.
import { type Setting, settings } from "hidden-bits/settings";
import { catalogue, type DatasetName, entryOf } from "./catalogue.ts";
import type { ModelName, ModelSettings } from "./models.ts";
import type { OwnData } from "./own-data.ts";

interface SiteSettings {
  model: ModelName;
  dataset: DatasetName;
  rows: number;
  noise: number;
  missing: number;
  firstFeatures: number;
  untilPlateau: boolean;
}

type AllSettings = SiteSettings & ModelSettings;
export type SettingName = keyof AllSettings;
export type Value = Setting["default"];
export type SettingsTable = Partial<Record<SettingName, Setting>>;

/** Everything that decides how a run goes. A setting that is left out takes its default. */
export type RunSettings = Pick<SiteSettings, "model" | "dataset"> &
  Partial<AllSettings> & {
    /** The reader's data set, when `dataset` is "own". */
    own?: OwnData;
    /** The real file of a data set that the site otherwise only simulates. */
    file?: File;
    /** If a second run is shown for comparison, the settings in which it differs from this one. */
    versus?: Partial<AllSettings>;
  };

const FIRST_FEATURES: Setting = {
  help: "If not 0, learns this many features first, then adds the rest and continues.",
  default: 0,
  domain: { type: "integer", min: 0, max: 127 },
};

const UNTIL_PLATEAU: Setting = {
  help: "Whether to double the length of the fit, as often as it ends while still improving.",
  default: false,
  domain: { type: "flag" },
};

/** The settings that give a fit a set length, where other fits end by converging. */
export const LENGTH_SETTINGS = ["epochs", "rounds"] as const;

const renamed = <Item>(named: Record<string, Item>, from: string, to: string) =>
  Object.fromEntries(Object.entries(named).map(([name, item]) => [name === from ? to : name, item]));

/** Some of the package's settings, under the names that `OnSite` gives them. */
export const onSite = <Item>(named: Record<string, Item>) => renamed(named, "noise", "noiseModel");

/** The settings that the package declares for each model. */
export const modelTables = Object.fromEntries(
  Object.entries(settings).map(([model, table]) => [model, onSite<Setting>(table)]),
) as Record<ModelName, SettingsTable>;

const canFitAllAtOnce = ({ method }: SettingsTable) =>
  method?.domain.type === "choice" && method.domain.options.includes("all-at-once");

/**
 * The help, default and range of each setting that applies to a run, in the order in which a link gives them.
 * `model` is not among them, since it decides which table this is.
 */
export function tableFor(run: RunSettings): SettingsTable {
  const { rows, defaultRows } = entryOf(run);
  return {
    dataset: {
      help: "What it learns from.",
      default: "digits",
      domain: { type: "choice", options: [...Object.keys(catalogue), "own"] },
    },
    rows: {
      help: "How many rows to train on.",
      default: defaultRows,
      domain: { type: "integer", min: Math.min(10, rows), max: rows },
    },
    noise: {
      help: "The chance that a cell is flipped before the model sees it.",
      default: 0,
      domain: { type: "number", min: 0, max: 0.5 },
    },
    missing: {
      help: "The chance that a cell is hidden from the model.",
      default: 0,
      domain: { type: "number", min: 0, max: 0.95 },
    },
    // The site can run the all-at-once method in two stages, for which the package has no setting.
    ...(canFitAllAtOnce(modelTables[run.model]) && { firstFeatures: FIRST_FEATURES }),
    ...modelTables[run.model],
    ...(LENGTH_SETTINGS.some((name) => name in settings[run.model]) && { untilPlateau: UNTIL_PLATEAU }),
  };
}

/** The value of a setting in a run, or else its default. */
export function settingOf<Name extends SettingName>(run: RunSettings, name: Name): AllSettings[Name] {
  return (run[name] ?? tableFor(run)[name]?.default) as AllSettings[Name];
}

/** Whether a run's other settings allow noise rates for each column. If they do not, `noiseModel` has no effect. */
export const allowsColumnNoise = (run: RunSettings) =>
  "noiseModel" in modelTables[run.model] &&
  settingOf(run, "kind") === "minimal" &&
  settingOf(run, "scheme") !== "fixed-point";

export const hasColumnNoise = (run: RunSettings) => run.noiseModel === "per-column" && allowsColumnNoise(run);

/** The options to construct a run's model with: every setting that the package declares for it. */
export function modelOptions(run: RunSettings): Record<string, Value> {
  // A control that has no effect is hidden and keeps its value, which the package would refuse.
  const effective = { ...run, ...(!hasColumnNoise(run) && { noiseModel: undefined }) };
  if ("method" in modelTables[run.model] && run.method !== "monte-carlo") effective.latentPrior = undefined;
  const values = Object.keys(modelTables[run.model]).map((name) => [name, settingOf(effective, name as SettingName)]);
  return renamed<Value>(Object.fromEntries(values), "noiseModel", "noise");
}

const DATA_SETTINGS = ["dataset", "rows", "noise", "missing", "seed"] as const;

/** Whether a setting helps to decide the training rows. Two compared runs must share all such settings. */
export const isDataSetting = (name: string) => DATA_SETTINGS.some((shared) => shared === name);

/** All that decides a run's training rows. */
export const dataSettings = (run: RunSettings) => ({
  ...Object.fromEntries(DATA_SETTINGS.map((name) => [name, settingOf(run, name)])),
  dataset: run.dataset,
  own: run.own,
  file: run.file,
});

/** The settings of the run that this one is compared with, if there is one. */
export function comparedSettings({ versus, ...run }: RunSettings): RunSettings | undefined {
  if (!versus) return undefined;
  const { model = run.model } = versus;
  return { ...(model === run.model && run), ...versus, ...dataSettings(run), model };
}

/**
 * Adds to a run's `versus` whatever is needed for the compared run to have the settings `second`. Without that, it
 * would inherit each change that is made to the first.
 */
export function keepingCompared(run: RunSettings, second: RunSettings): RunSettings {
  const versus = { ...run.versus, model: second.model };
  const inherited = comparedSettings({ ...run, versus }) as RunSettings;
  const changed = (Object.keys(tableFor(second)) as SettingName[])
    .filter((name) => !isDataSetting(name) && String(settingOf(inherited, name)) !== String(settingOf(second, name)))
    .map((name) => [name, settingOf(second, name)]);
  return { ...run, versus: { ...versus, ...Object.fromEntries(changed) } };
}
