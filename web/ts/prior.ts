import type { PriorSummary } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { consume, requireCore } from "./runtime.js";

/** The theory of the HFM's prior, for up to 1,000 features. Features are counted from 0. */
export class Prior {
  constructor(
    readonly features: number,
    readonly g = Math.LN2,
  ) {
    this.#read(() => {});
  }

  #read<T>(read: (theory: core.Theory) => T): T {
    requireCore();
    return consume(new core.Theory(this.features, this.g), read);
  }

  summary(): PriorSummary {
    return this.#read((theory) => theory.summary());
  }

  /** The probability that all of these features are on. */
  moment(features: ArrayLike<number>): number {
    return this.#read((theory) => theory.moment(Float64Array.from(features)));
  }

  /** The coefficient in log p(s) of the product of these bits. */
  coupling(features: ArrayLike<number>): number {
    return this.#read((theory) => theory.coupling(Float64Array.from(features)));
  }

  /** The coefficient in log p(s) of the product of these spins, 2s − 1. */
  spinCoupling(features: ArrayLike<number>): number {
    return this.#read((theory) => theory.spinCoupling(Float64Array.from(features)));
  }

  /** The connected correlations, features × features. */
  correlations(): Float64Array {
    return this.#read((theory) => theory.correlations());
  }

  /** The mutual information of each pair in bits, features × features. */
  mutualInformation(): Float64Array {
    return this.#read((theory) => theory.mutualInformation());
  }

  /** The first `kept` features follow a mixture of their own prior and a flat one. This is the former's weight. */
  marginalWeight(kept: number): number {
    return this.#read((theory) => theory.marginalWeight(kept));
  }
}

/** The curvature of the likelihood in a first feature's weights, at the featureless model: columns × columns. */
export function saddleMatrix(data: Dataset): Float32Array {
  return core.saddleMatrix(rawDataset(data));
}
