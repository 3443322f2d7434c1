import type { ParseOptions, Question } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { SyntheticSettings } from "../pkg/settings.js";
import { indices, known } from "./arguments.js";
import { outOfRange, wrongType } from "./errors.js";
import { checkedOptions } from "./parse-options.js";
import { consume, floats, Handle, requireCore } from "./runtime.js";
import { isWorkbook, readSheet, type SheetChoice } from "./workbook.js";

/** Generated images and the truth behind them. */
export interface Synthetic {
  data: Dataset;
  /** The planted features, features × columns. */
  truth: Float32Array;
  /** The width of an image in pixels. */
  width: number;
}

/** Rows drawn from a model. */
export interface Generated {
  data: Dataset;
  /** The hidden bits, rows × features. */
  latents: Float32Array;
  /** The chance of each cell being 1 given those bits, rows × columns. */
  probabilities: Float32Array;
}

/** What a file said besides its cells. */
interface Description {
  columnNames?: readonly string[];
  annotations?: ReadonlyMap<string, readonly string[]>;
  width?: number;
}

/** An immutable table of cells in [0, 1], some of which may be missing. */
export class Dataset extends Handle<core.Dataset> {
  #description: Description = {};

  /** The names of the columns, if it was read from a table. */
  get columnNames(): readonly string[] | undefined {
    const names = this.#description.columnNames ?? this.raw.names();
    return names.length > 0 ? names : undefined;
  }

  /** The questions whose options are columns, such as those read as `categories`. A row has one answer to each, or none. */
  get questions(): Question[] {
    return this.raw.questions();
  }

  /** Its file's columns of text, such as ids and labels, by name. */
  get annotations(): ReadonlyMap<string, readonly string[]> {
    return this.#description.annotations ?? new Map();
  }

  /** The width of an image, if it was read from a file of images. */
  get width(): number | undefined {
    return this.#description.width;
  }

  /** @internal A data set made from this one, which keeps its description. */
  derive(raw: core.Dataset, pick = (cells: readonly string[]) => cells): Dataset {
    const derived = new Dataset(raw);
    const annotations = new Map([...this.annotations].map(([name, cells]) => [name, pick(cells)]));
    derived.#description = { ...this.#description, annotations };
    return derived;
  }

  /**
   * Reads a workbook, or a CSV, TSV, ARFF, Matrix Market, IDX or .npy file, which may be gzipped. What is
   * ambiguous is refused, naming the option to give. `DataFile` reads a large file in pieces.
   */
  static parse(bytes: Uint8Array, options: ParseOptions & SheetChoice = {}): Dataset {
    requireCore();
    if (!(bytes instanceof Uint8Array)) throw wrongType("Give the file's bytes as a Uint8Array.");
    const { sheet, ...others } = options;
    const checked = checkedOptions(others);
    const file = isWorkbook(bytes, bytes.length, sheet)
      ? new TextEncoder().encode(readSheet(bytes, sheet).text)
      : bytes;
    core.reserve(file.length);
    return Dataset.fromParsed(core.parse(file, checked));
  }

  /** @internal */
  static fromParsed(raw: core.Parsed): Dataset {
    return consume(raw, ({ data, names, annotations, width }) => {
      const parsed = new Dataset(data);
      const columnNames = names.length > 0 ? names : undefined;
      parsed.#description = { columnNames, annotations: new Map(annotations), width };
      return parsed;
    });
  }

  /**
   * Draws rows from a Hierarchical Feature Model with the given parameters, or from a minimal Hamming Machine with the
   * given `codes()`, `rates()` and `noiseRates()`.
   */
  static simulate(
    parameters:
      | { bias: ArrayLike<number>; weights: ArrayLike<number>; g: number }
      | Record<"codes" | "rates" | "background" | "hit", ArrayLike<number>>,
    rows: number,
    seed = 1,
  ): Generated {
    requireCore();
    if ("codes" in parameters) {
      const rates = (name: "rates" | "background" | "hit") => Float64Array.from(floats(name, parameters[name]));
      const codes = floats("codes", parameters.codes);
      return readGenerated(core.simulateCodes(codes, rates("rates"), rates("background"), rates("hit"), rows, seed));
    }
    const { bias, weights, g } = parameters;
    return readGenerated(core.simulate(floats("bias", bias), floats("weights", weights), g, rows, seed));
  }

  /** Takes row-major cells in [0, 1], with NaN for a missing one. */
  static fromArray(
    values: ArrayLike<number>,
    rows: number,
    columns: number,
    options: { columnNames?: readonly string[]; questions?: readonly Question[] } = {},
  ): Dataset {
    requireCore();
    const { columnNames, questions = [] } = known("fromArray", options, ["columnNames", "questions"]);
    if (columnNames && (typeof columnNames === "string" || columnNames.length !== columns))
      throw outOfRange(`Give an array of ${columns} column names, one for each column.`);
    const raw = core.Dataset.fromArray(floats("values", values), rows, columns);
    if (!columnNames && options.questions === undefined) return new Dataset(raw);
    return new Dataset(consume(raw, () => raw.withHeader(Array.from(columnNames ?? [], String), questions)));
  }

  /** Takes bits packed eight to a byte, highest first, each row starting on a byte. */
  static fromPacked(bytes: Uint8Array, rows: number, columns: number): Dataset {
    requireCore();
    core.reserve(2 * bytes.length);
    return new Dataset(core.Dataset.fromPacked(bytes, rows, columns));
  }

  /** Makes calculator digits, random bars or the four-feature set. */
  static synthetic(options: Partial<SyntheticSettings> = {}): Synthetic {
    requireCore();
    return fromSynthetic(core.synthetic(options));
  }

  /** Calculator digits whose bars each fail 20% of the time. Unlike whole digits, they identify the seven bars. */
  static wornDigits(rows: number, seed = 1): Synthetic {
    requireCore();
    return fromSynthetic(core.wornDigits(rows, seed));
  }

  get rows(): number {
    return this.raw.rows();
  }

  get columns(): number {
    return this.raw.columns();
  }

  get missingCells(): number {
    return this.raw.missingCells();
  }

  /** Whether every observed cell is 0 or 1, as a Hamming Machine needs. */
  get isBits(): boolean {
    return this.raw.isBits();
  }

  /** The CRC-32 of the cells, by which a saved model knows its data. */
  get checksum(): number {
    return this.raw.checksum();
  }

  /** A row-major copy of the cells, with NaN for a missing one. */
  values(): Float32Array {
    return this.raw.values();
  }

  /** The rows from `start` up to, but not including, `end`. */
  slice(start = 0, end = this.rows): Dataset {
    return this.derive(this.raw.slice(start, end), (cells) => cells.slice(start, end));
  }

  /** The given rows, in the given order. */
  select(rows: ArrayLike<number>): Dataset {
    return this.derive(this.raw.select(indices(rows)), (cells) => Array.from(rows, (row) => cells[row] ?? ""));
  }

  /** A copy without some columns, such as the items that a model has never seen. */
  withoutColumns(names: readonly string[]): Dataset {
    if (!Array.isArray(names)) throw wrongType("Give the names of the columns as an array.");
    const fewer = new Dataset(this.raw.withoutColumns(names.map(String)));
    fewer.#description = { annotations: this.annotations };
    return fewer;
  }

  /** A copy in which each cell turns from x to 1 − x, and each answer to a question into another, with probability `share`. */
  flipped(share: number, seed = 1): Dataset {
    return this.derive(this.raw.flipped(share, seed));
  }

  /** A copy in which each cell, or each whole question, goes missing with probability `share`. */
  hidden(share: number, seed = 1): Dataset {
    return this.derive(this.raw.hidden(share, seed));
  }

  /** Hides a share of the cells, and of whole questions. Gives the data without them, and those cells alone. */
  splitCells(share: number, seed = 1): { kept: Dataset; heldOut: Dataset } {
    const [kept, heldOut] = this.raw.splitCells(share, seed) as [core.Dataset, core.Dataset];
    return { kept: this.derive(kept), heldOut: this.derive(heldOut) };
  }

  /** The mean log probability that `prediction` gives to an observed cell, in nats. A question counts as one cell. */
  logScore(prediction: ArrayLike<number>): number {
    return this.raw.logScore(floats("prediction", prediction));
  }

  /** The share of observed cells that `prediction` puts on the wrong side of ½. A tie is wrong. */
  errorRate(prediction: ArrayLike<number>): number {
    return this.raw.errorRate(floats("prediction", prediction));
  }
}

export function rawDataset(data: Dataset): core.Dataset {
  if (!(data instanceof Dataset))
    throw wrongType("The data must be a Dataset. Make one with Dataset.fromArray(values, rows, columns).");
  data.raw.reserveWork();
  return data.raw;
}

export function readGenerated(raw: core.Generated): Generated {
  return consume(raw, ({ data, latents, probabilities }) => ({ data: new Dataset(data), latents, probabilities }));
}

function fromSynthetic(raw: core.Synthetic): Synthetic {
  return consume(raw, ({ data, truth, width }) => ({ data: new Dataset(data), truth, width }));
}
