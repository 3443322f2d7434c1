// What every study is given, and the helpers that several of them share.
import { matrix } from "../../../protocol/matrix.ts";
import type { AnyModel } from "../../../protocol/models.ts";
import type { RunSettings } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Figure } from "../../../protocol/studies.ts";
import { loadSource } from "../../../session/load-source.ts";
import { firstRows, freeSource, type Source } from "../../../session/source.ts";

export interface Context<Model extends AnyModel = AnyModel> {
  /** The run's model as it stands. A study must not change it. */
  model: Model;
  source: Source;
  settings: RunSettings;
  /** A file that the reader has opened for the study. */
  file?: File;
  /** Returns its argument, and frees it when the study ends or is cancelled. */
  freeLater<T extends { free(): void }>(owner: T): T;
}

/**
 * A study yields all its figures whenever they change. During long work it also yields nothing now and then,
 * which gives the worker a chance to answer the page.
 */
export type Study<Model extends AnyModel = AnyModel> = (
  context: Context<Model>,
) => AsyncGenerator<Figure[] | undefined>;

export const NO_FEATURES = "The model has no features yet. Play or step first.";

/** Studies that refit the model use at most this many rows. */
export const REFIT_ROWS = 2000;

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Makes points of some values, by numbering them along the x axis. */
export const numbered = (values: ArrayLike<number>, first = 1) => Array.from(values, (y, x): Point => [x + first, y]);

export const firstTrainingRows = ({ source, freeLater }: Context, most: number) =>
  freeLater(firstRows(source.data, most));

/** Loads another of the site's data sets, for as long as the study lasts. */
export async function loadOtherSource(
  { settings, freeLater }: Context,
  data: Pick<RunSettings, "dataset" | "rows">,
): Promise<Source> {
  const other = await loadSource({ model: settings.model, ...data });
  freeLater({ free: () => freeSource(other) });
  return other;
}

/** Fits a model to its end, and yields between steps. */
export async function* stepUntilDone(stepper: { step(): Promise<{ done: boolean }> }): AsyncGenerator<undefined> {
  while (!(await stepper.step()).done) yield;
}

/** A figure of some values, which are laid out like the rows of a source: as pictures or as a table. */
export function rowsFigure(
  { data, width, columnNames }: Source,
  text: Pick<Figure, "title" | "caption">,
  values: Float32Array,
) {
  return { type: "rows", ...text, values: matrix(values, data.columns), width, columnNames } satisfies Figure;
}
