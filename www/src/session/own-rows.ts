// Takes a run's rows from the reader's own data set.
import { Dataset } from "hidden-bits";
import type { OwnData, OwnText } from "../protocol/own-data.ts";
import { numberedNames } from "../util/format.ts";
import { classesOf, type Rows } from "./source.ts";

const PIECE_BYTES = 1 << 23;
const MAX_HELD_OUT = 2000;

/** Picks evenly spaced indices. Files are often sorted, so their first rows would be a biased sample. */
const spread = (count: number, among: number) =>
  Array.from({ length: count }, (_, index) => Math.floor((index * among) / count));

/** Reads some rows from the stored cells, a piece at a time to save memory. `rows` must be in increasing order. */
async function read(
  { cells, columns }: OwnData,
  rows: number[],
  { columnNames, questions }: OwnText,
): Promise<Dataset> {
  const values = new Float32Array(rows.length * columns);
  const rowBytes = 4 * columns;
  const rowsInPiece = Math.ceil(PIECE_BYTES / rowBytes);
  let piece = new Float32Array();
  let first = 0;
  for (const [index, row] of rows.entries()) {
    if ((row - first) * columns >= piece.length) {
      first = row;
      piece = new Float32Array(await cells.slice(row * rowBytes, (row + rowsInPiece) * rowBytes).arrayBuffer());
    }
    values.set(piece.subarray((row - first) * columns, (row - first + 1) * columns), index * columns);
  }
  return Dataset.fromArray(values, rows.length, columns, { columnNames, questions });
}

export async function ownRows(own: OwnData, count: number): Promise<Rows> {
  const text: OwnText = JSON.parse(await own.text.text());
  const rowNumbers = spread(count, own.rows);
  const unused = rowNumbers.flatMap((row, index) => (row + 1 < (rowNumbers[index + 1] ?? own.rows) ? [row + 1] : []));
  const heldOut = spread(Math.min(unused.length, MAX_HELD_OUT), unused.length).map((index) => unused[index] ?? 0);
  const pick = (cells?: readonly string[]) => cells && rowNumbers.map((row) => cells[row] ?? "");
  const ids = pick(text.ids);
  const labels = pick(text.labels);
  return {
    clean: await read(own, rowNumbers, text),
    heldOut: heldOut.length > 0 ? await read(own, heldOut, text) : undefined,
    width: own.width,
    columnNames: text.columnNames ?? (own.width ? undefined : numberedNames(own.columns)),
    rowNumbers: pick(text.rows) ?? rowNumbers.map((row) => String(row + 1)),
    ids,
    labels: labels && classesOf(labels),
  };
}
