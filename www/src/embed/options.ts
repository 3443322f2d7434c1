// How an embed looks and starts, and the attributes that say so. See docs/embedding.md.
import { type DemoName, demos } from "../demos/demos.ts";
import { themeText } from "../draw/text.ts";
import { panelNames } from "../panels/index.ts";
import { type Preset, WIDGETS } from "../player/preset.ts";
import { presentName } from "../protocol/earlier-names.ts";
import type { SettingName } from "../protocol/settings.ts";
import { FULL_SPEED } from "../run/clock.ts";
import type { Theme } from "../storage/records.ts";
import { embedText as text } from "./text.ts";

export type ControlName = SettingName | (typeof WIDGETS)[number] | "instruments";

export interface EmbedOptions {
  demo: DemoName;
  panels: Preset["panels"];
  controls: readonly ControlName[];
  theme: Theme;
  autoplay: boolean;
  /** In steps a second. */
  speed: number;
  start: number;
  /** How many single bits to redraw after that step. */
  bits: number;
  /** The picked row, counted from 1, or 0 for the demo's own choice. */
  row: number;
  /** The step to show until the embed first becomes visible. It is what appears if the slides are printed. */
  poster: number;
}

export const OPTION_NAMES = [
  "demo",
  "panels",
  "controls",
  "theme",
  "autoplay",
  "speed",
  "start",
  "bits",
  "row",
  "poster",
] as const;
const PANEL_NAMES = panelNames.filter((name) => name !== "benchmark" && name !== "figures");
export const MAX_STEPS = 999_999_999;

/** The study that an embed shows in place of a run, if it has its demo's own panels. Nothing is then played. */
export function studyOf({ demo, panels }: Pick<EmbedOptions, "demo" | "panels">): Preset["study"] {
  const { study, panels: own }: Preset = demos[demo];
  const shown = panels.flat();
  return shown.includes("comparison") && shown.every((name) => own.flat().includes(name)) ? study : undefined;
}

/** The controls that drive a run, and so mean nothing to a study. */
export const PLAYBACK: readonly ControlName[] = ["transport", "speed", "instruments"];

export const controlsOf = (demo: DemoName): ControlName[] => [
  ...new Set<ControlName>([...WIDGETS, "instruments", ...demos[demo].controls, ...demos[demo].moreControls]),
];

export const defaultOptions = (demo: DemoName): EmbedOptions => ({
  demo,
  panels: demos[demo].embedded,
  controls: studyOf({ demo, panels: demos[demo].embedded }) ? [] : ["transport"],
  theme: "auto",
  autoplay: false,
  speed: demos[demo].speed,
  start: 0,
  bits: 0,
  row: 0,
  poster: 0,
});

/** An option that cannot be used keeps its default, and a sentence about it is added to `problems`. */
export function readOptions(given: URLSearchParams, problems: string[]): EmbedOptions {
  const among = <Name extends string>(name: string, allowed: readonly Name[], typed = given.get(name)) =>
    typed?.match(/[^\s,]+/g)?.flatMap((word) => {
      const found = allowed.filter((option) => sameName(option, presentName(word)));
      if (found.length === 0) problems.push(text.notAmong(name, word, allowed));
      return found;
    }) ?? [];
  const number = (name: "speed" | "start" | "bits" | "row" | "poster", least: number, most: number) => {
    const value = Number(given.get(name) ?? fallback[name]);
    if (value >= least && value <= most && (name === "speed" || Number.isInteger(value))) return value;
    problems.push(text.notWithin(name, given.get(name) ?? "", least, most));
    return fallback[name];
  };
  const [demo = given.has("model") || given.has("dataset") ? "lab" : "digits"] = among(
    "demo",
    Object.keys(demos) as DemoName[],
  );
  const fallback = defaultOptions(demo);
  const rows = given
    .get("panels")
    ?.split(";")
    .map((row) => among("panels", PANEL_NAMES, row));
  const panels = rows?.flat().length ? rows : fallback.panels;
  return {
    demo,
    panels,
    controls: given.has("controls") ? among("controls", controlsOf(demo)) : fallback.controls,
    theme: among("theme", Object.keys(themeText.names) as Theme[])[0] ?? fallback.theme,
    autoplay: given.has("autoplay") && given.get("autoplay") !== "false" && !studyOf({ demo, panels }),
    speed: number("speed", 0.1, FULL_SPEED),
    start: number("start", 0, MAX_STEPS),
    bits: number("bits", 0, MAX_STEPS),
    row: number("row", 0, MAX_STEPS),
    poster: number("poster", 0, MAX_STEPS),
  };
}

/** HTML lowercases the names of attributes, so code-prior, codeprior and codePrior all count as the same name. */
export const sameName = (a: string, b: string) =>
  a.replaceAll("-", "").toLowerCase() === b.replaceAll("-", "").toLowerCase();

/** Even options at their defaults are written out, so that a later change of a default does not alter the embed. */
export const optionsAsPairs = (options: EmbedOptions) =>
  OPTION_NAMES.map((name): [string, string] => [
    name,
    name === "panels" ? options.panels.join(";") : String(options[name]),
  ]);

export function presetOf({ demo, panels, controls: asked, speed, row }: EmbedOptions): Preset {
  const study = studyOf({ demo, panels });
  const controls = asked.filter((name) => !study || !PLAYBACK.includes(name));
  const [preset, instruments]: [Preset, boolean] = [demos[demo], controls.includes("instruments")];
  return {
    ...preset,
    speed,
    panels,
    compared: panels,
    chosen: row > 0 ? { ...preset.chosen, row: row - 1, selected: row - 1 } : preset.chosen,
    instruments,
    light: preset.light && !instruments && !panels.flat().some((name) => name === "studies" || name === "comparison"),
    // An embed keeps the speed that it is given.
    followsModelsSpeed: undefined,
    study,
    controls: controls.filter((name): name is SettingName => ![...WIDGETS, "instruments"].includes(name)),
    moreControls: [],
    without: WIDGETS.filter((name) => !controls.includes(name)),
  };
}
