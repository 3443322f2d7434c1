// The form of a lesson. A stage is a live figure, and a part is a piece of text about one stage, perhaps with a
// prediction or an exercise.
import type { OneRow, OneRowSettings } from "hidden-bits";
import type { StudyName } from "../models/index.ts";
import type { Preset } from "../player/preset.ts";
import type { RunSettings } from "../protocol/settings.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import type { Figure } from "../protocol/studies.ts";
import type { OneRowData } from "../protocol/worker-api.ts";

/** The setup of the figure of one picture under fixed codes. */
export interface OneRowSetup extends OneRowData {
  lambda: number;
  /** Whether the bits are drawn by the sampler, rather than set by hand. */
  sampled: boolean;
}

/** A study of a finished fit. Its figures are precomputed in www/data/figures/, under its stage's name. */
export interface HeavySetup {
  settings: RunSettings;
  study: StudyName;
}

export type StageSetup =
  | {
      player: Preset;
      /** A study to run when the fit ends, or straight away with `atOnce`, and which of its figures to show. */
      study?: { name: StudyName; figures: number[]; atOnce?: boolean };
    }
  | { oneRow: OneRowSetup }
  | { heavy: HeavySetup };

export type OneRowState = OneRow & { settings: Partial<OneRowSettings> & { lambda: number; draws: number } };

/** What a stage shows now. `run` and `second` are left out while the run is playing or loading. */
export interface StageState {
  run?: Snapshot;
  second?: Snapshot;
  /** The picked row, among those shown. */
  picked?: number;
  row?: OneRowState;
  /** The figures of a study, once it has finished. */
  figures?: Figure[];
}

/** A reading works out an answer from a stage. It returns undefined until the stage has got far enough to have one. */
type Reading<T> = (stageState: StageState) => T | undefined;

export interface Prediction {
  options: string[];
  /** Which option came true, and an explanation for the reader. */
  outcome: Reading<{ option: number; text: string }>;
}

export type Exercise = { hints: string[]; notYet?: string; inPercent?: boolean } & (
  | { number: Reading<number>; within: number }
  | { choice: Reading<number>; options: string[] }
  | { task: Reading<boolean> }
);

export interface Part {
  stage: string;
  /** HTML. A glossary term is written [[term]] or [[term|as shown]]. */
  text: string;
  predict?: Prediction;
  exercise?: Exercise;
}

export interface Lesson {
  /** Its name in links and in stored progress. */
  id: string;
  title: string;
  summary: string;
  stages: Record<string, StageSetup>;
  /** What "Open in the Lab" opens from a stage that has no run. */
  lab?: RunSettings;
  parts: Part[];
}
