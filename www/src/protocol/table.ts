// The whole of a table, sorted by hidden state, as much of it as is in view.
import type { Matrix } from "./matrix.ts";

/** Which part of the table is in view. */
export interface TableWindow {
  /** At 1, all of it is. */
  zoom: number;
  /** The middle of the view, as shares of the way down the sorted rows and across the columns. */
  down: number;
  across: number;
  /** Whether to show the model's reconstruction in place of the data. */
  rebuilt: boolean;
}

export const WHOLE_TABLE: TableWindow = { zoom: 1, down: 0.5, across: 0.5, rebuilt: false };

/** Zooming stops at this many rows, and at this many columns. */
export const FEWEST_IN_VIEW = { rows: 14, columns: 30 };

export type Span = [start: number, end: number];

/** Where there are more rows than could be seen, each line is the mean of several, and likewise for columns. */
export interface TableInView {
  /** The places of the rows in view in the sorted order, and the columns in view. */
  places: Span;
  columns: Span;
  cells: Matrix;
  bits: Matrix;
  /** For each line, the row that stands for it and that row's name, and its commonest label. */
  rows: number[];
  rowNames: string[];
  labels?: { names: readonly string[]; ofLine: number[] };
  /** The picked row's place in the sorted order, and its name. */
  picked: { place: number; name: string };
  /** How many of all the rows use each feature. */
  usage: number[];
}
