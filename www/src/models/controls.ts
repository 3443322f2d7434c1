// The labels and conditions of the controls, put together from the descriptors and the settings that all models share.
import type { Setting } from "hidden-bits/settings";
import { datasetNames } from "../protocol/catalogue.ts";
import { type RunSettings, type SettingName, tableFor, type Value } from "../protocol/settings.ts";
import { capitalised } from "../util/format.ts";
import { keysOf } from "../util/objects.ts";
import type { Control } from "./common/descriptor.ts";
import { DEFAULT_MODEL, descriptors, modelNames, modelOf } from "./index.ts";

const SHARED_CONTROLS: Partial<Record<SettingName, Control>> = {
  model: { label: "Model" },
  dataset: { label: "Data" },
  rows: { label: "Rows" },
  noise: { label: "Noise" },
  missing: { label: "Missing" },
  seed: { label: "Seed" },
  backend: { label: "Backend" },
};

const MODEL_SETTING: Setting = {
  help: "Which model learns.",
  default: DEFAULT_MODEL,
  domain: { type: "choice", options: modelNames },
};

const OPTION_LABELS = new Map([
  ...modelNames.map((model) => [model, modelOf({ model }).title] as const),
  ...descriptors.flatMap(({ optionLabels }) => Object.entries(optionLabels)),
  ...Object.entries({ ...datasetNames, cpu: "CPU", gpu: "GPU" }),
]);

/** The name of every setting that any model has. */
export const settingNames = [
  ...new Set([SHARED_CONTROLS, ...descriptors.map(({ controls }) => controls)].flatMap((table) => keysOf(table))),
];

/** A setting's help, default and range, or nothing if the run has no such setting. */
export function declarationOf(run: RunSettings, name: SettingName): Setting | undefined {
  const table = { model: MODEL_SETTING, ...tableFor(run) };
  // The name may come from a link, and so could be "constructor" or the like.
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

const controlOf = (run: RunSettings, name: SettingName) => modelOf(run).controls[name] ?? SHARED_CONTROLS[name];

export const labelOf = (run: RunSettings, name: SettingName) => controlOf(run, name)?.label ?? name;

export const optionLabel = (option: string) => OPTION_LABELS.get(option) ?? capitalised(option);

/** A setting's value in words. */
export function valueLabel(value: Value): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value === "string") return optionLabel(value);
  return typeof value === "number" ? String(Number(value.toPrecision(10))) : value.join(", ") || "none";
}

/** Whether a run has a setting, and it has some effect alongside the run's other settings. */
export const matters = (run: RunSettings, name: SettingName) =>
  declarationOf(run, name) !== undefined && (controlOf(run, name)?.matters?.(run) ?? true);
