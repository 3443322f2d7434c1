import * as core from "../pkg/core.js";
import type { SyntheticSettings } from "../pkg/settings.js";
import { consume, floats, Handle, requireCore } from "./runtime.js";

/** Generated images and the truth behind them. */
export interface Synthetic {
  data: Dataset;
  /** The planted features, features × columns. */
  truth: Float32Array;
  /** The width of an image in pixels. */
  width: number;
}

/** Rows drawn from a model. */
export interface Generated {
  data: Dataset;
  /** The hidden bits, rows × features. */
  latents: Float32Array;
  /** The chance of each cell being 1 given those bits, rows × columns. */
  probabilities: Float32Array;
}

/** An immutable table of cells in [0, 1], some of which may be missing. */
export class Dataset extends Handle<core.Dataset> {
  /** Takes row-major cells in [0, 1], with NaN for a missing one. */
  static fromArray(values: ArrayLike<number>, rows: number, columns: number): Dataset {
    requireCore();
    return new Dataset(core.Dataset.fromArray(floats("values", values), rows, columns));
  }

  /** Takes bits packed eight to a byte, highest first, each row starting on a byte. */
  static fromPacked(bytes: Uint8Array, rows: number, columns: number): Dataset {
    requireCore();
    return new Dataset(core.Dataset.fromPacked(bytes, rows, columns));
  }

  /** Makes calculator digits, random bars or the four-feature set. */
  static synthetic(options: Partial<SyntheticSettings> = {}): Synthetic {
    requireCore();
    return consume(core.synthetic(options), ({ data, truth, width }) => ({ data: new Dataset(data), truth, width }));
  }

  get rows(): number {
    return this.raw.rows();
  }

  get columns(): number {
    return this.raw.columns();
  }

  get missingCells(): number {
    return this.raw.missingCells();
  }

  /** A row-major copy of the cells, with NaN for a missing one. */
  values(): Float32Array {
    return this.raw.values();
  }

  /** The rows from `start` up to, but not including, `end`. */
  slice(start = 0, end = this.rows): Dataset {
    return new Dataset(this.raw.slice(start, end));
  }

  /** The given rows, in the given order. */
  select(rows: ArrayLike<number>): Dataset {
    return new Dataset(this.raw.select(Float64Array.from(rows)));
  }

  /** A copy in which each cell turns from x to 1 − x with probability `share`. */
  flipped(share: number, seed = 1): Dataset {
    return new Dataset(this.raw.flipped(share, seed));
  }

  /** A copy in which each cell goes missing with probability `share`. */
  hidden(share: number, seed = 1): Dataset {
    return new Dataset(this.raw.hidden(share, seed));
  }

  /** The share of observed cells that `prediction` puts on the wrong side of ½. A tie is wrong. */
  errorRate(prediction: ArrayLike<number>): number {
    return this.raw.errorRate(floats("prediction", prediction));
  }
}

export function rawDataset(data: Dataset): core.Dataset {
  if (data instanceof Dataset) return data.raw;
  throw new TypeError("The data must be a Dataset. Make one with Dataset.fromArray(values, rows, columns).");
}

export function readGenerated(raw: core.Generated): Generated {
  return consume(raw, ({ data, latents, probabilities }) => ({ data: new Dataset(data), latents, probabilities }));
}
