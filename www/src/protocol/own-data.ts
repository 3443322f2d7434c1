// A reader's own data set, as it is stored in their browser. See docs/format.md.

export interface OwnData {
  version: 1;
  /** The checksum of its cells, in hexadecimal. A second data set with the same cells has "-2" after it. */
  id: string;
  name: string;
  rows: number;
  columns: number;
  width?: number;
  isBits: boolean;
  labelled: boolean;
  /** The choices by which its file was read, as a link carries them. */
  reading?: string;
  /** Row-major 32-bit floats. */
  cells: Blob;
  /** `OwnText` as JSON. */
  text: Blob;
}

export interface OwnText {
  columnNames?: readonly string[];
  /** Each row's number in the file, if a filter left some rows out. */
  rows?: readonly string[];
  ids?: readonly string[];
  labels?: readonly string[];
}

/**
 * A column with more different labels than this is not used as labels, since a few hidden bits cannot tell them apart.
 */
export const MAX_LABELS = 256;

/** By default a fit uses no more rows and cells than these, so that its first results come quickly. */
const FIRST = { rows: 10_000, cells: 1_700_000 };

export const firstRowCount = ({ rows, columns }: OwnData) =>
  Math.min(rows, FIRST.rows, Math.floor(FIRST.cells / columns));
