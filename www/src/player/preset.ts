// A preset says what a player runs, and which controls and panels it shows.
import type { ViewChoices } from "../draw/panel.ts";
import type { StudyName } from "../models/index.ts";
import type { PanelName } from "../panels/index.ts";
import type { RunSettings, SettingName } from "../protocol/settings.ts";

/** The widgets that every player shows, unless its preset lists them under `without`. */
export const WIDGETS = ["transport", "speed", "seed"] as const;

/** Each demo, lesson stage and embed is one preset. */
export interface Preset {
  settings: RunSettings;
  /** Whether the light core is enough: a Hamming Machine with one λ on generated data, and no studies. */
  light?: boolean;
  /** In steps a second. */
  speed: number;
  /** Whether the speed changes to suit the model and its method. */
  followsModelsSpeed?: boolean;
  /** Settings for far larger runs, which a demo offers with a button each. */
  fullSize?: Partial<RunSettings>[];
  /** A study to begin in place of playing. */
  study?: StudyName;
  /** `controls` are always shown, and `moreControls` are folded away under "More". */
  controls: readonly SettingName[];
  moreControls: readonly SettingName[];
  /** Narrows the options that a control offers. */
  choices?: Partial<Record<SettingName, readonly string[]>>;
  /**
   * Other settings to change when an option is chosen, by the name of the setting and then of the option.
   * Those under `layout` come with a table, or with pictures.
   */
  implied?: Partial<Record<SettingName | "layout", Record<string, Partial<RunSettings>>>>;
  /** Whether to offer Rewind, Inspect and Compare. */
  instruments?: boolean;
  without?: readonly (typeof WIDGETS)[number][];
  /** Whether to hide the line that gives the run's step, as suits panels that do not depend on a fit. */
  hidesProgress?: boolean;
  /** What is picked or inspected at first. */
  chosen?: Partial<ViewChoices>;
  /** The panels of each side of a comparison. */
  compared?: Preset["panels"];
  /** The panels that an embed shows, unless it names its own. */
  embedded?: Preset["panels"];
  /** Rows of panels. */
  panels: readonly (readonly PanelName[])[];
}

/**
 * The options that a preset allows for a choice, or undefined if it allows all. A preset that has no control for the
 * model or the data set allows only its own, since its panels were chosen for those.
 */
export function optionsOffered(preset: Preset, name: SettingName): readonly string[] | undefined {
  const fixed = (name === "model" || name === "dataset") && !preset.controls.includes(name);
  return fixed ? [preset.settings[name]] : preset.choices?.[name];
}
