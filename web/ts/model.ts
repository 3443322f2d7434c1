import type { Explanation, Guess } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import { known } from "./arguments.js";
import { Dataset, type Generated, rawDataset, readGenerated } from "./dataset.js";
import { outOfRange } from "./errors.js";
import type { Variable } from "./explanation.js";
import { abortably, type Gate } from "./pauses.js";
import { type StepOptions, Stepper } from "./stepping.js";

/** Some consecutive training rows. By default, all of them. */
export interface RowRange {
  start?: number;
  end?: number;
}

/** A step or a saved file holds a few copies of each row's state. */
const WORKING_BYTES_A_ROW = 128;

interface RawModel<Step> {
  free(): void;
  data(): core.Dataset;
  progress(): number;
  status(): Step;
  save(): Uint8Array;
  update(options: unknown): void;
  explain(variable: unknown, layer: number): Explanation;
  explainGuess(row: number, column: number): Guess;
  settings(): unknown;
  meanLatents(start: number, end: number, layer?: number): Float32Array;
  latents(start: number, end: number, layer?: number): Float32Array;
  reconstruction(start: number, end: number, layer?: number): Float32Array;
  features(): Float32Array;
  inferMeans(data: core.Dataset): Float32Array;
  restore(data: core.Dataset): Float32Array;
  generate(rows: number, seed: number): core.Generated;
}

/** Runs a job on some rows or, by default, on a model's training rows. The caller may free them meanwhile. */
export function onRows<T>(
  model: { data(): core.Dataset },
  data: Dataset | undefined,
  job: (rows: core.Dataset) => T | Promise<T>,
): Promise<T> {
  return borrowing(data === undefined ? model.data() : rawDataset(data).shared(), job);
}

/** Runs a job on a handle that was made for it, and then frees that. */
export async function borrowing<Rows extends { free(): void }, T>(
  rows: Rows,
  job: (rows: Rows) => T | Promise<T>,
): Promise<T> {
  try {
    return await job(rows);
  } finally {
    rows.free();
  }
}

/** What every model's `create` does. `start` makes the core's model, and calls the gate at any pauses. */
export async function created<Raw, Made>(
  Wrapper: new (data: Dataset, raw: never) => Made,
  data: Dataset,
  options: StepOptions,
  start: (rows: core.Dataset, gate: Gate) => Raw | Promise<Raw>,
): Promise<Made> {
  const { signal } = known("create", options, ["signal"]);
  return borrowing(new Dataset(rawDataset(data).shared()), async (rows) => {
    const raw = await abortably(signal, async (gate) => start(rows.raw, gate));
    return new Wrapper(rows, raw as never);
  });
}

/** A resumable fit of some model to one data set. */
export abstract class Model<Raw extends RawModel<Step>, Settings, Step extends { done: boolean }> extends Stepper<
  Raw,
  Step
> {
  /** The number of training rows. */
  readonly rows: number;
  /** The number of columns. */
  readonly columns: number;

  /** @internal */
  constructor(raw: Raw, data: Dataset) {
    super(raw);
    this.rows = data.rows;
    this.columns = data.columns;
  }

  /** @internal */
  protected override enqueue<T>(job: (raw: Raw) => T | Promise<T>): Promise<T> {
    return super.enqueue((raw) => {
      this.reserveWork();
      return job(raw);
    });
  }

  /** @internal */
  reserveWork(): void {
    core.reserve(WORKING_BYTES_A_ROW * this.rows);
  }

  /** @internal Runs a long reading of some rows, by default the training rows. An abort drops it. */
  protected read<T>(
    data: Dataset | undefined,
    options: StepOptions,
    work: (raw: Raw, rows: core.Dataset, gate: Gate) => Promise<T>,
  ): Promise<T> {
    return this.enqueue((raw) => {
      const { signal } = known("likelihood", options, ["signal"]);
      return onRows(raw, data, (rows) => abortably(signal, (gate) => work(raw, rows, gate)));
    });
  }

  /** @internal Takes one step. A long one must call the gate at its pauses. */
  protected abstract advance(raw: Raw, gate: Gate): Step | Promise<Step>;

  /** @internal Only a Hamming Machine has more layers than one, but a caller may say 0 to any model. */
  protected range(call: string, rows: RowRange & { layer?: number }, isLayered = false) {
    const { start = 0, end = this.rows, layer = 0 } = known(call, rows, ["start", "end", "layer"]);
    if (layer !== 0 && !isLayered) throw outOfRange(`This model has no layer ${layer}. Leave the layer out.`);
    return { start, end, layer };
  }

  /** Every setting, defaults included. */
  get settings(): Settings {
    return this.raw.settings() as Settings;
  }

  /** The report of the latest step. */
  status(): Step {
    return this.raw.status();
  }

  /** Carries out the next phase. Harmless once the fit has ended. */
  step(options?: StepOptions): Promise<Step> {
    return this.enqueueLong("step", options, (raw, gate) => this.advance(raw, gate));
  }

  /** A rough estimate of the share of the fit's work that has been done. It is 1 only at the end, and can fall. */
  get progress(): number {
    return this.raw.progress();
  }

  /**
   * Changes some settings and carries on, keeping what has been learned. A finished fit has steps
   * again. The table of settings marks those that can change as `live`.
   */
  update(options: Partial<Settings>): Promise<void> {
    return this.enqueue((raw) => raw.update(options));
  }

  /** The current hidden bits of the training rows, rows × features. */
  latents(rows: RowRange = {}): Float32Array {
    const { start, end } = this.range("latents", rows);
    return this.raw.latents(start, end);
  }

  /** The posterior mean of the training rows' hidden bits, rows × features. */
  meanLatents(rows: RowRange = {}): Float32Array {
    const { start, end } = this.range("meanLatents", rows);
    return this.raw.meanLatents(start, end);
  }

  /**
   * The model's p(x = 1) for the training rows, rows × columns. For a missing cell it is the posterior predictive,
   * which averages over the row's hidden bits and is never 0 or 1.
   */
  reconstruction(rows: RowRange = {}): Float32Array {
    const { start, end } = this.range("reconstruction", rows);
    return this.raw.reconstruction(start, end);
  }

  /** What each hidden bit does to each column, features × columns. Each model's page says on what scale. */
  features(): Float32Array {
    return this.raw.features();
  }

  /** The posterior mean of each new row's hidden bits, rows × features. If both tables have names, columns are matched by them. */
  inferMeans(data: Dataset): Promise<Float32Array> {
    return this.enqueue((raw) => raw.inferMeans(rawDataset(data)));
  }

  /** The hidden bits of new rows, rows × features. It is `inferMeans`, except in an `Hfm` and an `Rbm`. */
  infer(data: Dataset): Promise<Float32Array> {
    return this.inferMeans(data);
  }

  /** `reconstruction` for new rows, with the columns in their own order. */
  restore(data: Dataset): Promise<Float32Array> {
    return this.enqueue((raw) => raw.restore(rawDataset(data)));
  }

  /** One cell's, weight's or hidden bit's formula, with the present numbers filled in term by term. */
  explain(variable: Variable): Explanation {
    return this.raw.explain(variable, variable?.layer ?? 0);
  }

  /** The terms of the guess for a missing cell of the training rows. */
  explainGuess({ row, column }: { row: number; column: number }): Guess {
    return this.raw.explainGuess(row, column);
  }

  /** Draws independent rows from the model. The fit is not disturbed. */
  generate(rows: number, seed = 1): Generated {
    return readGenerated(this.raw.generate(rows, seed));
  }

  /**
   * The model after its latest finished step, as bytes for `load`. The data set is not among them.
   * `describeSaved` gives a `note` back.
   */
  save(options: { note?: string } = {}): Uint8Array {
    const { note = "" } = known("save", options, ["note"]);
    this.reserveWork();
    return note === "" ? this.raw.save() : core.withNote(this.raw.save(), String(note));
  }
}
