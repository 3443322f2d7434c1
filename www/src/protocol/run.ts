// A run as a value. Links, saved files and recovery from a crash are all views of it.
import type { RunSettings, SettingName, Value } from "./settings.ts";

/** A setting that was changed after some step, without a reset. */
export interface Edit {
  step: number;
  name: SettingName;
  value: Value;
}

export interface Run {
  /** As they were at the start. */
  settings: RunSettings;
  edits: Edit[];
}

export interface Position {
  step: number;
  /** The single bits redrawn since that step. */
  bits: number;
}

/** A place in a run. A saved model from no later than that place spares replaying up to its own. */
export interface RunPoint extends Position {
  run: Run;
  saved?: Uint8Array;
}

export const startOf = (settings: RunSettings): RunPoint => ({ run: { settings, edits: [] }, step: 0, bits: 0 });

export const isBefore = (a: Position, b: Position) => a.step < b.step || (a.step === b.step && a.bits < b.bits);

export function settingsAt({ settings, edits }: Run, step: number): RunSettings {
  const made = edits.filter((edit) => edit.step <= step);
  return { ...settings, ...Object.fromEntries(made.map(({ name, value }) => [name, value])) };
}

/** Another step of the same run, with the place's model if that lies on the way. */
export const atStep = (point: RunPoint, step: number): RunPoint => ({
  run: point.run,
  step,
  bits: 0,
  saved: isBefore({ step, bits: 0 }, point) ? undefined : point.saved,
});
