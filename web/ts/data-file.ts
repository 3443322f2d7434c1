import * as core from "../pkg/core.js";
import { Dataset } from "./dataset.js";
import { type Arrangement, checkedOptions, type ParseOptions } from "./parse-options.js";
import { Handle, requireCore } from "./runtime.js";
import { repeat } from "./stepping.js";

export interface ReadingOptions {
  /** Aborting rejects with the signal's reason, and frees what was read. */
  signal?: AbortSignal;
  /** Called with the share of the file that has been read. */
  onProgress?: (share: number) => void;
}

export interface ColumnDescription {
  name: string;
  /** What it is taken for, unless the options say otherwise. */
  holds: "cells" | "text" | "nothing";
  /** Its least and greatest number, the code for a missing cell apart. */
  span: [number, number] | null;
  /** Its distinct cells, if they are few. */
  choices: string[];
  /** Whether all of its cells could be modelled under the options. */
  fits: boolean;
  /** Its first cells, as they were written. */
  first: string[];
}

/** How a file would be read under some options. */
export interface FileDescription {
  /** The number of rows beneath any header, before any filter. */
  rows: number;
  /** How many rows were passed over as a title or notes. */
  notes: number;
  header: boolean;
  arrangement: Arrangement;
  /** If the rows are links: the columns of their ends and of any weight, counted from 0. */
  links: number[];
  /** For an IDX or .npy file, the shape of its array. */
  shape: number[] | null;
  columns: ColumnDescription[];
}

const PIECE_BYTES = 1 << 19;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

/** Gives a sink the whole file, or else frees it. */
async function feed<Sink extends core.Surveyor | core.Reader>(
  sink: Sink,
  file: Blob,
  { signal, onProgress }: ReadingOptions,
): Promise<Sink> {
  let start = 0;
  try {
    await repeat(async () => {
      sink.push(await bytesOf(file.slice(start, start + PIECE_BYTES)));
      start = Math.min(start + PIECE_BYTES, file.size);
      onProgress?.(start / (file.size || 1));
      return start === file.size;
    }, signal);
    return sink;
  } catch (error) {
    sink.free();
    throw error;
  }
}

/** A CSV, TSV, IDX or .npy file, perhaps gzipped, that is read in pieces: once to survey it, and again for its cells. */
export class DataFile extends Handle<core.Survey> {
  readonly #file: Blob;

  /** @internal */
  constructor(raw: core.Survey, file: Blob) {
    super(raw);
    this.#file = file;
  }

  /** Surveys a `File` or `Blob`. In Node, `fs.openAsBlob` makes one from a path. */
  static async open(file: Blob, options: ReadingOptions = {}): Promise<DataFile> {
    requireCore();
    if (!(file instanceof Blob)) throw new TypeError("Give a File or a Blob. For bytes, use Dataset.parse.");
    const [start, end] = await Promise.all([
      bytesOf(file.slice(0, 4)),
      bytesOf(file.slice(Math.max(file.size - 4, 0))),
    ]);
    return new DataFile((await feed(new core.Surveyor(file.size, start, end), file, options)).finish(), file);
  }

  /** Whether the file is so small that a preview holds all of it. */
  get isSmall(): boolean {
    return this.raw.isWhole();
  }

  describe(options: ParseOptions = {}): FileDescription {
    return this.raw.describe(checkedOptions(options));
  }

  /** The table made from the first rows of the file. */
  preview(options: ParseOptions = {}): Dataset {
    return Dataset.fromParsed(this.raw.preview(checkedOptions(options)));
  }

  /** The table made from all of the file. */
  async read({ signal, onProgress, ...options }: ParseOptions & ReadingOptions = {}): Promise<Dataset> {
    const reader = await feed(this.raw.reader(checkedOptions(options)), this.#file, { signal, onProgress });
    return Dataset.fromParsed(reader.finish());
  }

  /** Every column as text, by name: for a file of labels. */
  async readText(options: ReadingOptions = {}): Promise<Map<string, string[]>> {
    const annotations = this.describe().columns.map(({ name }) => name);
    const reader = await feed(this.raw.reader({ annotations, columns: [], arrangement: "table" }), this.#file, options);
    return new Map(reader.finishAnnotations());
  }
}
