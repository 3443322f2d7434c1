// A study is a closer look at a model. The worker computes it on request, and sends it to the page as figures.
import type { ComparisonStep } from "hidden-bits";
import type { Matrix } from "./matrix.ts";
import type { Point } from "./snapshot.ts";

export interface Series {
  name: string;
  points: Point[];
}

export interface Axes {
  xLabel: string;
  yLabel: string;
}

export type Figure = {
  title: string;
  caption?: string;
  /** The number that the caption reports, for a lesson to read. */
  score?: number;
} & (
  | ({ type: "lines" | "scatter"; series: Series[] } & Axes)
  | ({
      type: "heatmap";
      values: Matrix;
      signed?: boolean;
      rowNames?: readonly string[];
      columnNames?: readonly string[];
    } & Axes)
  /** `ofSizes` is true if only sizes of the run's own model are compared. */
  | { type: "comparison"; report: ComparisonStep; ofSizes: boolean }
  /** Rows of some data set: pictures if there is a width, else a table. */
  | {
      type: "rows";
      values: Matrix;
      width?: number;
      signed?: boolean;
      rowNames?: readonly string[];
      columnNames?: readonly string[];
    }
);

export type ComparisonFigure = Extract<Figure, { type: "comparison" }>;

export interface StudyState {
  /** The study's name in its model's descriptor. */
  name: string;
  /** The step that the run was at when the study began. */
  step: number;
  figures: Figure[];
  done: boolean;
}
