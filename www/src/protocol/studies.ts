// Closer looks at a model, which the worker computes on request and sends back as figures.
import { entryOf } from "./catalogue.ts";
import { type RunSettings, settingOf } from "./settings.ts";
import type { Matrix, Point } from "./snapshot.ts";

const always = () => true;
const isHfm = ({ model }: RunSettings) => model === "hfm";

/** Each study, and the runs that it applies to. */
export const studies = {
  generate: always,
  map: always,
  labels: (run) => entryOf(run).labelled === true,
  size: always,
  transfer: ({ dataset }) => ["mnist-28", "mnist-279", "fashion"].includes(dataset),
  chains: (run) => run.model === "hamming" && settingOf(run, "scheme") !== "fixed-point",
  gibbs: ({ model }) => model === "rbm",
  prior: (run) => isHfm(run) || (run.model === "hamming" && settingOf(run, "latentPrior") === "hfm"),
  occupancy: isHfm,
  saddle: isHfm,
  coupling: isHfm,
  stability: isHfm,
  blocks: (run) => run.model !== "hamming" && run.dataset === "big-five",
  join: isHfm,
  errors: ({ model }) => model === "hamming",
  drift: ({ model }) => model !== "hamming",
  gallery: (run) => run.model !== "hamming" && settingOf(run, "features") > 24,
} satisfies Record<string, (run: RunSettings) => boolean>;

export type StudyName = keyof typeof studies;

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
  caption?: string /** The one number that its caption reports. */;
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

export interface StudyState {
  name: StudyName;
  /** The step of the run at which it began. */
  step: number;
  figures: Figure[];
  done: boolean;
}
