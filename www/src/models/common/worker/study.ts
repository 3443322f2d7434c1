// What every study is given, and the helpers that several share.
import { type Dataset, Hamming, Hfm, Rbm } from "hidden-bits";
import { modelOptions, type RunSettings } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Figure } from "../../../protocol/studies.ts";
import { matrix } from "../../../session/session.ts";
import { firstRows, type Source } from "../../../session/source.ts";

export interface Context<Model = Hamming | Hfm | Rbm> {
  model: Model;
  source: Source;
  settings: RunSettings;
  /** A file that the reader has opened for the study. */
  file?: File;
  /** Frees something when the study ends, and returns it. */
  own<T extends { free(): void }>(owner: T): T;
}

/** Yields its figures whenever they change, and nothing between steps of other work. */
export type Study<Model = Hamming | Hfm | Rbm> = (context: Context<Model>) => AsyncGenerator<Figure[] | undefined>;

/** Studies that refit the model use at most this many rows. */
export const REFIT_ROWS = 2000;

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);
export const numbered = (values: ArrayLike<number>, first = 1) => Array.from(values, (y, x): Point => [x + first, y]);
export const firstTrainingRows = ({ source, own }: Context, most: number) => own(firstRows(source.data, most));

/** A fresh model like the run's, with some settings changed. */
export function remake(settings: RunSettings, data: Dataset, changes: Partial<RunSettings> = {}) {
  return new { hamming: Hamming, hfm: Hfm, rbm: Rbm }[settings.model](data, modelOptions({ ...settings, ...changes }));
}

export async function* stepUntilDone(stepper: { step(): Promise<{ done: boolean }> }): AsyncGenerator<undefined> {
  while (!(await stepper.step()).done) yield;
}

/** Rows with the columns of a source. */
export function rowsFigure(
  { data, width, columnNames }: Source,
  text: Pick<Figure, "title" | "caption">,
  values: Float32Array,
) {
  return { type: "rows", ...text, values: matrix(values, data.columns), width, columnNames } satisfies Figure;
}
