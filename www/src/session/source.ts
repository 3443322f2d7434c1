// A run's data, and what is known about it.
import type { Dataset } from "hidden-bits";

/** Sorts rows or columns into classes. `of` gives the class of each one, as an index into `names`. */
export interface Classes {
  names: readonly string[];
  of: number[];
}

export interface Rows {
  /** The rows before any were flipped or hidden. */
  clean: Dataset;
  /** Other rows of the same kind, if there are any. */
  heldOut?: Dataset;
  /** The true features, if the rows were generated from some. */
  truth?: Float32Array;
  /** The width of a picture. Without it, the rows are a table's. */
  width?: number;
  columnNames?: readonly string[];
  /** Each row's number in its file, if they are not its first rows. */
  rowNumbers?: string[];
  ids?: readonly string[];
  labels?: Classes;
  blocks?: Classes;
}

export interface Source extends Rows {
  /** What the model trains on. The held-out rows are corrupted in the same way. */
  data: Dataset;
}

/** What a row is called wherever it is shown: its id, or else its number in its file. */
export const nameOfRow = ({ ids, rowNumbers }: Rows, row: number) => ids?.[row] ?? rowNumbers?.[row] ?? String(row + 1);

/**
 * The row that has some name, if any does. Only some of a file's rows may be in use, so a number leads to the first
 * row at or beyond it, going away from the row `from`.
 */
export function findRow({ clean, ids, rowNumbers }: Rows, name: string, from: number): number | undefined {
  if (ids) {
    const row = ids.includes(name) ? ids.indexOf(name) : ids.findIndex((id) => id.toLowerCase() === name.toLowerCase());
    return row < 0 ? undefined : row;
  }
  const numbers = rowNumbers?.map(Number) ?? Array.from({ length: clean.rows }, (_, row) => row + 1);
  const wanted = Math.round(Number(name)) || 1;
  if (wanted <= (numbers[from] ?? 0))
    return Math.max(
      numbers.findLastIndex((number) => number <= wanted),
      0,
    );
  const row = numbers.findIndex((number) => number >= wanted);
  return row < 0 ? numbers.length - 1 : row;
}

export function classesOf(cells: readonly string[]): Classes {
  const numbers = new Map([...new Set(cells)].map((name, index) => [name, index]));
  return { names: [...numbers.keys()], of: cells.map((cell) => numbers.get(cell) ?? 0) };
}

/** Passes a data set to a function, and then frees its WebAssembly memory, even if the function throws. */
export function useAndFree<T>(data: Dataset, use: (data: Dataset) => T): T {
  try {
    return use(data);
  } finally {
    data.free();
  }
}

export const firstRows = (data: Dataset, most: number) => data.slice(0, Math.min(most, data.rows));

export function freeSource({ data, clean, heldOut }: Source): void {
  for (const owner of [data, clean, heldOut]) owner?.free();
}
