import type { ViewChoices } from "../draw/panel.ts";
import type { PanelName } from "../panels/index.ts";
import type { RunSettings, SettingName } from "../protocol/settings.ts";

/** What a player shows besides its preset's controls, unless told not to. */
export const WIDGETS = ["transport", "speed", "seed"] as const;

/** Everything that tells one demo from another. */
export interface Preset {
  settings: RunSettings;
  /** Whether the light core is enough: a Hamming Machine on generated data, with no studies. */
  light?: boolean;
  /** In steps a second. */
  speed: number;
  /** The controls that show, and those that fold away. */
  controls: readonly SettingName[];
  moreControls: readonly SettingName[];
  /** Narrows the options that a control offers. */
  choices?: Partial<Record<SettingName, readonly string[]>>;
  /** Further settings that come with a choice, by setting and option. */
  implied?: Partial<Record<SettingName, Record<string, Partial<RunSettings>>>>;
  /** Whether to offer Rewind, Inspect and Compare. */
  instruments?: boolean;
  without?: readonly (typeof WIDGETS)[number][];
  /** Whether the panels need no fit, so that its progress is not shown. */
  hidesProgress?: boolean;
  /** What is picked at first. */
  chosen?: Partial<ViewChoices>;
  /** The panels of each side of a comparison. */
  compared?: Preset["panels"];
  /** The panels that an embed shows, unless it names its own. */
  embedded?: Preset["panels"];
  /** Rows of panels. */
  panels: readonly (readonly PanelName[])[];
}

/** The options of a choice that suit a demo, if not all do. Its panels are made for its own model and data. */
export function optionsOffered(preset: Preset, name: SettingName): readonly string[] | undefined {
  const fixed = (name === "model" || name === "dataset") && !preset.controls.includes(name);
  return fixed ? [preset.settings[name]] : preset.choices?.[name];
}
