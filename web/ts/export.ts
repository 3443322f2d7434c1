import * as core from "../pkg/core.js";
import { known } from "./arguments.js";
import { floats, requireCore } from "./runtime.js";

export interface CsvOptions {
  /** Columns of text to put first, by name. */
  annotations?: Iterable<readonly [string, readonly string[]]>;
  /** False leaves out the header, for the later parts of a long table. */
  header?: boolean;
}

/**
 * Row-major numbers as CSV, with an empty cell for NaN. Text that a spreadsheet would run as a
 * formula gets a leading apostrophe.
 */
export function toCsv(values: ArrayLike<number>, columnNames: readonly string[], options: CsvOptions = {}): string {
  const { annotations = [], header = true } = known("toCsv", options, ["annotations", "header"]);
  requireCore();
  return core.toCsv(floats("values", values), Array.from(columnNames, String), [...annotations], header);
}

/** Row-major numbers as a NumPy .npy file of 32-bit floats. */
export function toNpy(values: ArrayLike<number>, shape: readonly number[]): Uint8Array<ArrayBuffer> {
  requireCore();
  return core.toNpy(floats("values", values), Float64Array.from(shape)) as Uint8Array<ArrayBuffer>;
}
