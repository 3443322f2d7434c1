// Placing rows in a few dimensions.
import * as core from "../pkg/core.js";
import type { LogisticPcaSettings, TsneSettings } from "../pkg/settings.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { floats, requireCore } from "./runtime.js";
import { type StepOptions, Stepper } from "./stepping.js";

/** Projects points of up to 1,024 dimensions on their principal components: rows × components, and each one's share of the variance. */
export function pca(
  points: ArrayLike<number>,
  dimensions: number,
  components = 2,
): { scores: Float32Array; explained: Float32Array } {
  requireCore();
  const [scores, explained] = core.pca(floats("points", points), dimensions, components) as [
    Float32Array,
    Float32Array,
  ];
  return { scores, explained };
}

/** A two-dimensional t-SNE map of from 5 to 5,000 points, refined in steps. */
export class Tsne extends Stepper<core.Tsne, { done: boolean }> {
  constructor(points: ArrayLike<number>, dimensions: number, options: Partial<TsneSettings> = {}) {
    requireCore();
    super(new core.Tsne(floats("points", points), dimensions, options));
  }

  step(options?: StepOptions): Promise<{ done: boolean }> {
    return this.enqueueLong("step", options, async (raw, gate) => ({ done: await raw.step(gate) }));
  }

  /** The points' places, rows × 2. */
  map(): Float32Array {
    return this.raw.map();
  }
}

export interface LogisticPcaStep {
  done: boolean;
  /** The log-likelihood with the ridge term, in nats per row. It never falls. */
  objective: number;
}

/** Logistic PCA: p(x = 1) = σ(bias + scores · loadings), with real scores. */
export class LogisticPca extends Stepper<core.LogisticPca, LogisticPcaStep> {
  constructor(data: Dataset, options: Partial<LogisticPcaSettings> = {}) {
    super(new core.LogisticPca(rawDataset(data), options));
  }

  /** Improves the loadings, and then the scores. */
  step(options?: StepOptions): Promise<LogisticPcaStep> {
    return this.enqueueLong("step", options, async (raw, gate) => ({
      done: await raw.step(gate),
      objective: raw.objective(),
    }));
  }

  /** Rows × components. */
  scores(): Float32Array {
    return this.raw.scores();
  }

  /** The bias and then each component's loadings, (1 + components) × columns. */
  loadings(): Float32Array {
    return this.raw.loadings();
  }

  /** p(x = 1), rows × columns. */
  reconstruction(): Float32Array {
    return this.raw.reconstruction();
  }
}
