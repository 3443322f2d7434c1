// Questions that take several fits to answer. The core decides what to fit and judges the results,
// and these classes step the models, since a step may have to wait for a GPU.
import type { Convergence, SizeStep } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { AnyModel } from "./any-model.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { wrongType } from "./errors.js";
import { Hamming, type HammingOptions } from "./hamming.js";
import { type StepOptions, Stepper } from "./stepping.js";

/** Several Hamming Machines from different starts, to see whether they sample the same posterior. */
export class Chains extends Stepper<{ free(): void }, { done: boolean }> {
  readonly machines: Hamming[];

  /** Chain i takes the seed `options.seed` + i. */
  constructor(data: Dataset, { chains = 4, ...options }: HammingOptions & { chains?: number } = {}) {
    const machines = core.startChains(rawDataset(data), options, chains).map((raw) => new Hamming(data, raw));
    super({
      free() {
        for (const machine of machines) machine.free();
      },
    });
    this.machines = machines;
  }

  /** Takes one step in every chain. */
  async step(options?: StepOptions): Promise<{ done: boolean }> {
    const steps = await Promise.all(this.machines.map((machine) => machine.step(options)));
    return { done: steps.every((step) => step.done) };
  }

  /** R-hat and the effective sample size of the log-likelihood, once every chain has four samples. */
  convergence(): Convergence | undefined {
    return core.convergenceSoFar(this.machines.map((machine) => machine.trace()));
  }
}

export interface SizeSelectionOptions {
  /** The numbers of codes or features to try. */
  sizes: readonly number[];
  /** Makes the model of one size. */
  model: (data: Dataset, size: number) => AnyModel;
  /** The share of cells to hold out. By default, 0.1. */
  share?: number;
  seed?: number;
}

/** Hides some cells, fits each of the given sizes, and scores its guesses for them. `Comparison` finds the sizes itself. */
export class SizeSelection extends Stepper<core.SizeSelection, SizeStep> {
  readonly #make: SizeSelectionOptions["model"];
  readonly #kept: Dataset;
  #model: AnyModel | undefined;

  constructor(data: Dataset, options: SizeSelectionOptions) {
    if (!options?.sizes?.length || typeof options.model !== "function") {
      throw wrongType("Give the sizes to try, and a function that makes a model of each: { sizes, model }.");
    }
    const { sizes, model, share = 0.1, seed = 1 } = options;
    super(new core.SizeSelection(rawDataset(data), Float64Array.from(sizes), share, seed));
    this.#make = model;
    this.#kept = data.derive(this.raw.kept());
  }

  /** Takes one step in the fit under way. */
  async step(options?: StepOptions): Promise<SizeStep> {
    const size = this.raw.nextSize();
    if (size !== undefined) {
      this.#model ??= this.#make(this.#kept, size);
      const model = this.#model;
      // Two steps may be under way at once, and only the first to see the end scores the model.
      if ((await model.step(options)).done && model === this.#model) {
        this.raw.record(model.reconstruction());
        this.#model = undefined;
        model.free();
      }
    }
    const { done, scores, best } = this.raw.status();
    return { done, scores, best };
  }

  override free(): void {
    this.#model?.free();
    this.#kept.free();
    super.free();
  }
}
