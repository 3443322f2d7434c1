// The core judges whether chains agree, and this class steps them, since a step may have to wait for a GPU.
import type { Convergence } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import { type Dataset, rawDataset } from "./dataset.js";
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
