/**
 * How a file's rows make a table. In a "stack", square matrices lie one beneath another and each
 * becomes a row. "edges" and "directed-edges" give a row and a column for each node. Each of some
 * "pairs" names a row and a column, such as a reader and a book.
 */
export type Arrangement = "table" | "stack" | "edges" | "directed-edges" | "pairs";

/** The choices that a file may leave open. Without a header, columns are named by number, from "1". */
export interface ParseOptions {
  /** The names of the columns to model. By default, all but the annotations. For links: their two ends, and perhaps their weight. */
  columns?: string[];
  /** The names of the columns to keep as text, such as ids and labels. By default, those that hold text. */
  annotations?: string[];
  /** Keeps only the rows in which each named column holds the given text. */
  filter?: Record<string, string>;
  /** A number that stands for a missing cell. */
  missing?: number;
  /** The values to rescale to 0 and 1. */
  range?: [number, number];
  /** Rescales each column from its own least and greatest value in the file. */
  ownRanges?: boolean;
  /** Cells above this become 1, and the rest 0. */
  threshold?: number;
  /** Reads a blank cell as 0, and a mark such as "x" as 1. */
  marks?: boolean;
  /** Adds the annotation "row in file", which counts the rows beneath any header from 1. */
  numberRows?: boolean;
  /** The width of an image as it is stored, if each row is one. */
  width?: number;
  /** Swaps the rows and columns of each image. */
  transpose?: boolean;
  /** Whether the first row names the columns. By default, that is judged from its cells. */
  header?: boolean;
  /** By default a table or, under a header such as "source, target", a list of edges. */
  arrangement?: Arrangement;
}

const NAMES: string[] = [
  "columns",
  "annotations",
  "filter",
  "missing",
  "range",
  "ownRanges",
  "threshold",
  "marks",
  "numberRows",
  "width",
  "transpose",
  "header",
  "arrangement",
] satisfies (keyof ParseOptions)[];

export function checkedOptions(options: ParseOptions): ParseOptions {
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown) throw new Error(`There is no option called "${unknown}". Use one of: ${NAMES.join(", ")}.`);
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
