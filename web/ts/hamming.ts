import type { BackendStatus, BitStep, HammingStep } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { HammingSettings } from "../pkg/settings.js";
import { known } from "./arguments.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { outOfRange } from "./errors.js";
import { created, Model, type RowRange } from "./model.js";
import type { Gate } from "./pauses.js";
import { repeat, type StepOptions } from "./stepping.js";

export interface OfLayer {
  /** Counted from 0, nearest the data. By default, 0. */
  layer?: number;
}

/** Each column's two chances of a 1. */
export interface NoiseRates {
  /** The chance where no active code has the column. */
  background: Float64Array;
  /** The chance where one has. The data says nothing of this for a column that no code has. */
  hit: Float64Array;
}

const halves = (rates: Float64Array | undefined) =>
  rates && { background: rates.slice(0, rates.length / 2), hit: rates.slice(rates.length / 2) };

export type HammingOptions = Partial<HammingSettings>;

/**
 * Rukat's Hamming Machine, fitted by a search and then by Gibbs sampling. Its reconstruction and
 * its means are posterior means, taken from the current state until there are samples. Its `features()` are
 * the first layer's `meanCodes()`, and `inferMeans` gives that layer's bits under the current codes.
 */
export class Hamming extends Model<core.Hamming, HammingSettings, HammingStep> {
  /** Chooses between the CPU and the GPU. The light core has no engine, and always uses the CPU. */
  #engine = "stepQuietly" in this.raw ? new core.Engine() : undefined;
  #backend: BackendStatus | undefined = this.#engine?.backend();

  constructor(data: Dataset, options?: HammingOptions);
  /** @internal Wraps a machine that the core has already made. */
  constructor(data: Dataset, raw: core.Hamming);
  constructor(data: Dataset, options: HammingOptions | core.Hamming = {}) {
    super(options instanceof core.Hamming ? options : new core.Hamming(rawDataset(data), options), data);
  }

  /** The same as the constructor, in the form that every model has. */
  static create(data: Dataset, settings: HammingOptions = {}, options: StepOptions = {}): Promise<Hamming> {
    return created(Hamming, data, options, (rows) => new core.Hamming(rows, settings));
  }

  /** @internal */
  protected async advance(raw: core.Hamming, gate: Gate): Promise<HammingStep> {
    if (!this.#engine) return raw.step();
    if (raw.hasLongSteps()) await this.#engine.stepWithPauses(raw, gate);
    else {
      const task = raw.stepQuietly();
      if (task) raw.takeTally(await this.#engine.tally(task));
    }
    this.#backend = this.#engine.backend();
    return raw.status();
  }

  /** Where the likelihood was last counted, and why. */
  get backend(): BackendStatus | undefined {
    return this.#backend && { ...this.#backend };
  }

  /** @internal */
  protected override release(): void {
    this.#engine?.free();
    this.#engine = undefined;
    super.release();
  }

  /**
   * Redraws the next single variable, exactly as `step()` would have. If the next phase has no
   * single variables, carries it out whole and returns null.
   */
  stepBit(): Promise<BitStep | null> {
    return this.enqueue((raw) => raw.stepBit() ?? null);
  }

  /** Runs plain sweeps (latents, codes, λ): no search, and no samples kept. */
  async sweep(sweeps = 1, options: { signal?: AbortSignal } = {}): Promise<void> {
    const { signal } = known("sweep", options, ["signal"]);
    if (!Number.isSafeInteger(sweeps) || sweeps < 0) {
      throw outOfRange(`sweeps must be a whole number from 0 up, but it is ${String(sweeps)}.`);
    }
    let left = sweeps;
    await repeat(async () => {
      if (left > 0)
        await this.enqueueLong("sweep", { signal }, (raw, gate) =>
          this.#engine && raw.hasLongSteps() ? raw.sweepWithPauses(gate) : raw.sweep(),
        );
      return --left <= 0;
    }, signal);
  }

  /** The current codes, codes × the bits beneath: 0 or 1 (minimal), ±1 (signed), or −1, 0 or 1 (sparse). */
  codes(options: OfLayer = {}): Float32Array {
    return this.raw.codes(known("codes", options, ["layer"]).layer ?? 0);
  }

  /** The posterior mean of the codes. */
  meanCodes(options: OfLayer = {}): Float32Array {
    return this.raw.meanCodes(known("meanCodes", options, ["layer"]).layer ?? 0);
  }

  /** p(x = 1) with each code on by itself, codes × columns: an upper layer's codes as pictures. */
  codePictures(options: OfLayer = {}): Float32Array {
    return this.raw.codePictures(known("codePictures", options, ["layer"]).layer ?? 0);
  }

  override latents(rows: RowRange & OfLayer = {}): Float32Array {
    const { start, end, layer } = this.range("latents", rows, true);
    return this.raw.latents(start, end, layer);
  }

  /** The posterior mean of the training rows' latent bits, rows × codes. */
  override meanLatents(rows: RowRange & OfLayer = {}): Float32Array {
    const { start, end, layer } = this.range("meanLatents", rows, true);
    return this.raw.meanLatents(start, end, layer);
  }

  /** The posterior mean of p(x = 1) given one layer's latent bits, rows × columns. */
  override reconstruction(rows: RowRange & OfLayer = {}): Float32Array {
    const { start, end, layer } = this.range("reconstruction", rows, true);
    return this.raw.reconstruction(start, end, layer);
  }

  /** The current λ of each layer. With noise for each column, the first is half the mean gap between the rates' log-odds. */
  lambdas(): Float64Array {
    return this.raw.lambdas();
  }

  /** Each column's current rates under `noise: "per-column"`, and otherwise undefined. */
  noiseRates(): NoiseRates | undefined {
    return halves(this.raw.noiseRates(false));
  }

  /** The posterior means of those rates. */
  meanNoiseRates(): NoiseRates | undefined {
    return halves(this.raw.noiseRates(true));
  }

  /** The current prior chance that a row uses each code of the top layer. */
  rates(): Float64Array {
    return this.raw.rates();
  }

  /** Under tempering, the share of offered swaps made between each chain and the next hotter one. */
  swapRates(): Float64Array {
    return this.raw.swapRates();
  }

  /** The log-likelihood per row of each kept sample. */
  trace(): Float64Array {
    return this.raw.trace();
  }
}
