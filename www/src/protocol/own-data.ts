// A reader's own data set, as it is stored in their browser. See docs/format.md.
import type { Question } from "hidden-bits";

export interface OwnData {
  version: 1;
  /** As `idOf` gives it. A second data set with the same cells and questions has "-2" after it. */
  id: string;
  name: string;
  rows: number;
  columns: number;
  width?: number;
  isBits: boolean;
  labelled: boolean;
  /** The choices by which its file was read, as a link carries them. */
  reading?: string;
  /** A hash of `text`, which tells it from other data with the same cells. It is worked out for a run, and not stored. */
  names?: string;
  /** Row-major 32-bit floats. */
  cells: Blob;
  /** `OwnText` as JSON. */
  text: Blob;
}

export interface OwnText {
  columnNames?: readonly string[];
  /** The columns that are the options of one question, if any are. */
  questions?: readonly Question[];
  /** Each row's number in the file, if a filter left some rows out or counts repeated them. */
  rows?: readonly string[];
  ids?: readonly string[];
  labels?: readonly string[];
}

const hex = (number: number) => (number >>> 0).toString(16).padStart(8, "0");

/** The 32-bit FNV-1a hash, in hexadecimal. */
export function hashOf(numbers: Iterable<number>): string {
  let hash = 0x811c9dc5;
  for (const number of numbers) hash = Math.imul(hash ^ number, 0x01000193);
  return hex(hash);
}

/**
 * The checksum of some cells in hexadecimal, and then a hash of any questions' columns. So a link never opens the
 * same cells under other questions, to which a model would be fitted differently.
 */
export function idOf(checksum: number, questions: readonly Question[] = []): string {
  const bounds = questions.flatMap(({ start, end }) => [start, end]);
  return questions.length > 0 ? `${hex(checksum)}-q${hashOf(bounds)}` : hex(checksum);
}

/**
 * A column with more different labels than this is not used as labels, since a few hidden bits cannot tell them apart.
 */
export const MAX_LABELS = 256;

/** By default a fit uses no more rows and cells than these, so that its first results come quickly. */
const FIRST = { rows: 10_000, cells: 1_700_000 };

export const firstRowCount = ({ rows, columns }: OwnData) =>
  Math.min(rows, FIRST.rows, Math.floor(FIRST.cells / columns));
