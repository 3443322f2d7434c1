// What the worker tells the page. Views draw from a snapshot and from nothing else.
import type { BitStep, Explanation, HammingStep, HfmStep, RbmStep, Variable } from "hidden-bits";
import type { Position, Run } from "./run.ts";
import type { RunSettings } from "./settings.ts";

/** Row-major values. */
export interface Matrix {
  values: Float32Array;
  rows: number;
  columns: number;
}

export type Point = [x: number, y: number];

export type SeriesName =
  | "objective"
  | "dataError"
  | "cleanError"
  | "trainingJoint"
  | "trainingMarginal"
  | "heldOutJoint"
  | "heldOutMarginal"
  | "plantedJoint";

/** What the page wants to see besides the run itself. */
export interface View {
  /** A picture to restore, with NaN for a covered pixel. */
  sketch?: Float32Array;
  /** Whether to draw some rows from the model. */
  generated?: boolean;
  /** What to explain, and whether its kind should follow what the latest phase changed. */
  variable?: Variable;
  followsPhase?: boolean;
}

export type ModelStatus =
  ({ model: "hfm" } & HfmStep) | ({ model: "hamming" } & HammingStep) | ({ model: "rbm" } & RbmStep);

/** A Hamming Machine's layer above the first. */
export interface UpperLayer {
  latents: Matrix;
  /** Its codes, over the bits of the layer beneath and as they look in the data. */
  codes: Matrix;
  pictures: Matrix;
  reconstruction: Matrix;
  lambda: number;
  /** The shares of the shown cells that this layer's reconstruction gets wrong, and the first layer's. */
  errors: { own: number; first: number };
}

export interface Snapshot {
  run: Run;
  position: Position;
  /** The furthest step that the run has reached. */
  furthest: number;
  /** As they are now. */
  settings: RunSettings;
  status: ModelStatus;
  /** The number of training rows, and of the held-out rows that are scored. */
  rows: number;
  heldOutRows?: number;
  /** The width of a picture in pixels. Without it, the rows are a table's. */
  width?: number;
  columnNames?: readonly string[];
  /** Names for the shown rows of a table. */
  rowNames?: readonly string[];
  /** The first of the training rows that are shown. */
  firstRow: number;
  /** The shown rows as the model sees them, before corruption, and as the model rebuilds them. */
  data: Matrix;
  clean: Matrix;
  reconstruction: Matrix;
  latents: Matrix;
  features: Matrix;
  /** How many features there will be in the end. */
  plannedFeatures: number;
  /** The planted features, and each one's cosine with the feature found in its place. */
  truth?: { features: Matrix; cosines?: number[] };
  generated?: Matrix;
  upperLayers?: UpperLayer[];
  /** Under tempering, the share of swaps made between each chain and the next. */
  swapRates?: number[];
  /** An RBM's negative chains, how long it trains, and whether its likelihoods are exact. */
  chains?: Matrix;
  epochs?: { planned: number; exact: boolean };
  /** Shares of wrong pixels over all rows, against the clean data. */
  errors?: { noisy: number; restored: number };
  restoredSketch?: Float32Array;
  /** A weight or a bit has no explanation while there are no features. */
  inspection?: { variable: Variable; shape: { features: number; columns: number }; explanation?: Explanation };
  /** The latest single draw, if the latest step was one. */
  bit?: BitStep;
  series: Partial<Record<SeriesName, Point[]>>;
  /** The steps at which a stage began or a feature was added. */
  marks: { x: number; name: string }[];
  /** Beyond this many features, likelihoods are lower bounds. */
  exactUpTo?: number;
  /** Where the computing happens, and why. */
  backend?: string;
  usedGpu?: boolean;
}
