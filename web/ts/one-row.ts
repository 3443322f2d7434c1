import * as core from "../pkg/core.js";
import type { OneRowSettings } from "../pkg/settings.js";
import { type Dataset, rawDataset } from "./dataset.js";
import type { BitStep } from "./hamming.js";
import { floats } from "./runtime.js";

/** Where one row's chain stands, beside the exact answers. A state has the first code as its lowest bit. */
export interface OneRow {
  state: number;
  /** p(x = 1) for each cell. */
  chances: number[];
  /** The Hamming distance between the row and its likeliest picture, and the least that any state reaches. */
  distance: number;
  leastDistance: number;
  /** log p(x | state), and the λ that suits the state best. */
  logLikelihood: number;
  bestLambda: number;
  /** Each state's exact posterior, and the share of sweeps that ended in it. */
  posterior: number[];
  visits: number[];
  /** Half the summed differences between those, once there has been a sweep. */
  totalVariation: number | null;
  /** How many draws changed their bit, and the latest draw. */
  flips: number;
  bit: BitStep | null;
}

/** Samples the hidden bits of the first row of `data`, under up to ten fixed codes and a flat prior. */
export function oneRow(data: Dataset, codes: ArrayLike<number>, options: Partial<OneRowSettings> = {}): OneRow {
  return core.oneRow(rawDataset(data), floats("codes", codes), options);
}
