import type { OneRow } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { OneRowSettings } from "../pkg/settings.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { floats } from "./runtime.js";

/** Samples the hidden bits of the first row of `data`, under up to ten fixed codes and a flat prior. */
export function oneRow(data: Dataset, codes: ArrayLike<number>, options: Partial<OneRowSettings> = {}): OneRow {
  return core.oneRow(rawDataset(data), floats("codes", codes), options);
}
