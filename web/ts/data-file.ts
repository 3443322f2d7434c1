import type { FileDescription, ParseOptions } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import { known } from "./arguments.js";
import { Dataset } from "./dataset.js";
import { wrongType } from "./errors.js";
import { checkedOptions } from "./parse-options.js";
import { Handle, requireCore } from "./runtime.js";
import { repeat } from "./stepping.js";
import { initWorkbooks, isWorkbook, readSheet, type Sheet, type SheetChoice } from "./workbook.js";

export interface ReadingOptions {
  /** Aborting rejects with the signal's reason, and frees what was read. */
  signal?: AbortSignal;
  /** Called with the share of the file that has been read. */
  onProgress?: (share: number) => void;
}

const PIECE_BYTES = 1 << 19;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

/** Gives a sink the whole file, piece by piece, and pauses between its steps. If that fails or is aborted, it is freed. */
async function feed<Sink extends core.Surveyor | core.Reader>(
  sink: Sink,
  file: Blob,
  { signal, onProgress }: ReadingOptions,
): Promise<Sink> {
  let start = 0;
  let isIdle = true;
  try {
    await repeat(async () => {
      if (isIdle) {
        const piece = await bytesOf(file.slice(start, start + PIECE_BYTES));
        start = Math.min(start + PIECE_BYTES, file.size);
        core.reserve(piece.length);
        sink.give(piece, start === file.size);
      }
      isIdle = sink.step();
      if (isIdle) onProgress?.(start / (file.size || 1));
      return isIdle && start === file.size;
    }, signal);
    return sink;
  } catch (error) {
    sink.free();
    throw error;
  }
}

/** Steps an assembly to its end, and gives `read` its annotations. It is then freed, as it is on an abort. */
async function assembled<T>(
  assembly: core.Assembly,
  signal: AbortSignal | undefined,
  read: (annotations: [string, string[]][]) => T,
): Promise<T> {
  const annotations: [string, string[]][] = [];
  let texts: string[] = [];
  try {
    await repeat(async () => {
      if (!assembly.step()) return false;
      const piece = assembly.nextTexts();
      if (!piece) return true;
      const [name, some, isLast] = piece;
      for (const text of some) texts.push(text);
      if (isLast) {
        annotations.push([name, texts]);
        texts = [];
      }
      return false;
    }, signal);
    return read(annotations);
  } finally {
    assembly.free();
  }
}

const startOf = (file: Blob) => bytesOf(file.slice(0, 4));

async function survey(file: Blob, options: ReadingOptions): Promise<core.Survey> {
  const [start, end] = await Promise.all([startOf(file), bytesOf(file.slice(Math.max(file.size - 4, 0)))]);
  return (await feed(new core.Surveyor(file.size, start, end), file, options)).finish();
}

/** Any file that `Dataset.parse` takes, read in pieces: once to survey it, and again for its cells. */
export class DataFile extends Handle<core.Survey> {
  /** For a workbook, the sheet that is open. */
  readonly sheet: string | undefined;
  /** The names of a workbook's sheets. Other files have none. */
  readonly sheets: readonly string[];
  readonly #file: Blob;

  /** @internal */
  constructor(raw: core.Survey, file: Blob, sheet?: Sheet) {
    super(raw);
    this.#file = file;
    this.sheet = sheet?.name;
    this.sheets = sheet?.names ?? [];
  }

  /** Surveys a `File` or `Blob`. In Node, `fs.openAsBlob` makes one from a path. */
  static async open(file: Blob, options: ReadingOptions & SheetChoice = {}): Promise<DataFile> {
    requireCore();
    if (!(file instanceof Blob)) throw wrongType("Give a File or a Blob. For bytes, use Dataset.parse.");
    known("DataFile.open", options, ["signal", "onProgress", "sheet"]);
    if (!isWorkbook(await startOf(file), file.size, options.sheet))
      return new DataFile(await survey(file, options), file);
    const [bytes] = await Promise.all([bytesOf(file), initWorkbooks()]);
    options.signal?.throwIfAborted();
    const sheet = readSheet(bytes, options.sheet);
    const text = new Blob([sheet.text]);
    return new DataFile(await survey(text, options), text, sheet);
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
    const assembly = reader.assemble();
    return assembled(assembly, signal, (annotations) =>
      Dataset.fromParsed(Object.assign(assembly.table(), { annotations })),
    );
  }

  /** Every column as text, by name: for a file of labels. */
  async readText(options: ReadingOptions = {}): Promise<Map<string, string[]>> {
    const annotations = this.describe({ columns: [], arrangement: "table" }).columns.map(({ name }) => name);
    const reader = await feed(this.raw.reader({ annotations, columns: [], arrangement: "table" }), this.#file, options);
    return assembled(reader.assembleAnnotations(), options.signal, (texts) => new Map(texts));
  }
}
