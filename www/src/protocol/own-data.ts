// A reader's own data set, as it is stored in their browser. See docs/format.md.

export interface OwnData {
  version: 1;
  /** The checksum of its cells, in hexadecimal. */
  id: string;
  name: string;
  rows: number;
  columns: number;
  width?: number;
  isBits: boolean;
  labelled: boolean;
  /** Row-major 32-bit floats. */
  cells: Blob;
  /** `OwnText` as JSON. */
  text: Blob;
}

export interface OwnText {
  columnNames?: readonly string[];
  /** Under a filter, each row's number in the file. */
  rows?: readonly string[];
  ids?: readonly string[];
  labels?: readonly string[];
}

/** More kinds of label than this say nothing about a few hidden bits. */
export const MOST_LABELS = 256;

/** A fit starts on no more rows and cells than these, so that it answers quickly. */
const FIRST = { rows: 10_000, cells: 1_700_000 };

export const firstRowCount = ({ rows, columns }: OwnData) =>
  Math.min(rows, FIRST.rows, Math.floor(FIRST.cells / columns));
