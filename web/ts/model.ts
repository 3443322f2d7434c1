import type * as core from "../pkg/core.js";
import { type Dataset, type Generated, rawDataset, readGenerated } from "./dataset.js";
import { Handle } from "./runtime.js";

export interface FitOptions<Step> {
  /** Aborting rejects with the signal's reason, between two steps. The model can carry on later. */
  signal?: AbortSignal;
  /** Called after every step. */
  onProgress?: (step: Step) => void;
}

/** Some consecutive training rows. By default, all of them. */
export interface RowRange {
  start?: number;
  end?: number;
}

interface RawModel {
  free(): void;
  step(): unknown;
  status(): unknown;
  settings(): unknown;
  latents(start: number, end: number): Float32Array;
  reconstruction(start: number, end: number): Float32Array;
  restore(data: core.Dataset): Float32Array;
  generate(rows: number, seed: number): core.Generated;
}

const MILLISECONDS_BETWEEN_BREATHS = 25;

/** Waits for a turn of the event loop. A timer would do, but hidden tabs slow timers to one a second. */
function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Repeats some work until it returns true, letting timers, messages and aborts in meanwhile. */
export async function repeat(work: () => Promise<boolean>, signal?: AbortSignal): Promise<void> {
  let lastBreath = performance.now();
  do {
    if (performance.now() - lastBreath > MILLISECONDS_BETWEEN_BREATHS) {
      await breathe();
      lastBreath = performance.now();
    }
    signal?.throwIfAborted();
  } while (!(await work()));
}

/** A resumable fit of some model to one data set. */
export abstract class Model<Raw extends RawModel, Settings, Step extends { done: boolean }> extends Handle<Raw> {
  /** The number of training rows. */
  readonly rows: number;
  /** The number of columns. */
  readonly columns: number;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  /** @internal */
  constructor(raw: Raw, data: Dataset) {
    super(raw);
    this.rows = data.rows;
    this.columns = data.columns;
  }

  /** @internal Runs jobs one at a time, in the order in which they were asked for. */
  protected enqueue<T>(job: (raw: Raw) => T | Promise<T>): Promise<T> {
    this.#waiting++;
    const result = this.#queue.then(() => job(this.raw)).finally(() => this.#waiting--);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Every setting, defaults included. */
  get settings(): Settings {
    return this.raw.settings() as Settings;
  }

  /** The report of the latest step. */
  status(): Step {
    return this.raw.status() as Step;
  }

  /** Carries out the next phase. Harmless once the fit has ended. */
  step(): Promise<Step> {
    return this.enqueue((raw) => raw.step() as Step);
  }

  /** Steps to the end, and returns the last report. */
  async fit({ signal, onProgress }: FitOptions<Step> = {}): Promise<Step> {
    await repeat(async () => {
      const step = await this.step();
      onProgress?.(step);
      return step.done;
    }, signal);
    return this.status();
  }

  /** The current hidden bits of the training rows, rows × features. */
  latents({ start = 0, end = this.rows }: RowRange = {}): Float32Array {
    return this.raw.latents(start, end);
  }

  /** The model's p(x = 1) for the training rows, rows × columns. */
  reconstruction({ start = 0, end = this.rows }: RowRange = {}): Float32Array {
    return this.raw.reconstruction(start, end);
  }

  /** The model's p(x = 1) for new rows, missing cells included, rows × columns. */
  restore(data: Dataset): Promise<Float32Array> {
    return this.enqueue((raw) => raw.restore(rawDataset(data)));
  }

  /** Draws independent rows from the model. The fit is not disturbed. */
  generate(rows: number, seed = 1): Generated {
    return readGenerated(this.raw.generate(rows, seed));
  }

  /** Releases the memory, once the calls already made have finished. */
  override free(): void {
    if (this.#waiting === 0) super.free();
    else this.#queue = this.#queue.then(() => super.free());
  }
}
