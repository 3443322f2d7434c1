// Questions that take several fits to answer. Each steps like a model.
import { type Convergence, convergence } from "./analysis.js";
import type { Dataset } from "./dataset.js";
import { Hamming, type HammingOptions } from "./hamming.js";
import type { Hfm } from "./hfm.js";
import type { Rbm } from "./rbm.js";
import { type FitOptions, stepToEnd } from "./stepping.js";

/** Several Hamming Machines from different starts, to see whether they sample the same posterior. */
export class Chains {
  readonly machines: Hamming[] = [];

  /** Chain i takes the seed `options.seed` + i. */
  constructor(data: Dataset, { chains = 4, ...options }: HammingOptions & { chains?: number } = {}) {
    if (!Number.isInteger(chains) || chains < 2 || chains > 64) {
      throw new RangeError(`chains must be a whole number from 2 to 64, but it is ${String(chains)}.`);
    }
    const first = new Hamming(data, options);
    const seed = (chain: number) => (first.settings.seed + chain) >>> 0;
    this.machines.push(first);
    for (let chain = 1; chain < chains; chain++)
      this.machines.push(new Hamming(data, { ...options, seed: seed(chain) }));
  }

  /** Takes one step in every chain. */
  async step(): Promise<{ done: boolean }> {
    const steps = await Promise.all(this.machines.map((machine) => machine.step()));
    return { done: steps.every((step) => step.done) };
  }

  fit(options?: FitOptions<{ done: boolean }>): Promise<{ done: boolean }> {
    return stepToEnd(this, options);
  }

  /** R-hat and the effective sample size of the log-likelihood, once every chain has four samples. */
  convergence(): Convergence | undefined {
    const traces = this.machines.map((machine) => machine.trace());
    const length = Math.min(...traces.map((trace) => trace.length));
    return length < 4 ? undefined : convergence(traces.map((trace) => trace.subarray(0, length)));
  }

  free(): void {
    for (const machine of this.machines) machine.free();
  }
}

export interface SizeScore {
  size: number;
  /** The mean log probability of a held-out cell, in nats. */
  logScore: number;
  /** The share of held-out cells on the wrong side of ½. */
  errorRate: number;
}

export interface SizeStep {
  done: boolean;
  /** The sizes scored so far. */
  scores: SizeScore[];
  /** The one with the highest log score. */
  best: number | undefined;
}

export interface SizeSelectionOptions {
  /** The numbers of codes or features to try. */
  sizes: readonly number[];
  /** Makes the model of one size. */
  model: (data: Dataset, size: number) => Hamming | Hfm | Rbm;
  /** The share of cells to hold out. By default, 0.1. */
  share?: number;
  seed?: number;
}

/** Chooses a number of codes or features: hides some cells, fits each size, and scores its guesses for them. */
export class SizeSelection {
  readonly #options: SizeSelectionOptions;
  readonly #cells: { kept: Dataset; heldOut: Dataset };
  readonly #scores: SizeScore[] = [];
  #model: Hamming | Hfm | Rbm | undefined;

  constructor(data: Dataset, options: SizeSelectionOptions) {
    if (!options?.sizes?.length || typeof options.model !== "function") {
      throw new TypeError("Give the sizes to try, and a function that makes a model of each: { sizes, model }.");
    }
    this.#options = options;
    this.#cells = data.splitCells(options.share ?? 0.1, options.seed);
    if (Object.values(this.#cells).some((part) => part.missingCells === data.rows * data.columns)) {
      this.free();
      throw new RangeError(
        "That share leaves no cells to fit, or none to score. Give one between 0 and 1, or more rows.",
      );
    }
  }

  /** Takes one step in the fit under way. */
  async step(): Promise<SizeStep> {
    const [{ sizes, model: make }, { kept, heldOut }] = [this.#options, this.#cells];
    const size = sizes[this.#scores.length];
    if (size !== undefined) {
      this.#model ??= make(kept, size);
      const model = this.#model;
      if ((await model.step()).done && model === this.#model) {
        const guess = model.reconstruction();
        this.#scores.push({ size, logScore: heldOut.logScore(guess), errorRate: heldOut.errorRate(guess) });
        this.#model = undefined;
        model.free();
      }
    }
    const best = this.#scores.toSorted((a, b) => b.logScore - a.logScore)[0]?.size;
    return { done: this.#scores.length === sizes.length, scores: [...this.#scores], best };
  }

  fit(options?: FitOptions<SizeStep>): Promise<SizeStep> {
    return stepToEnd(this, options);
  }

  free(): void {
    for (const owner of [this.#model, this.#cells.kept, this.#cells.heldOut]) owner?.free();
  }
}
