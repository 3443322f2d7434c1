import type { MixtureLikelihood, MixtureStep } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { MixtureSettings } from "../pkg/settings.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { Model, onRows } from "./model.js";

/**
 * A Bernoulli mixture, or latent class model, fitted by EM. A row has one hidden bit for each class,
 * and exactly one of them is on.
 */
export class Mixture extends Model<core.Mixture, MixtureSettings, MixtureStep> {
  constructor(data: Dataset, options: Partial<MixtureSettings> = {}) {
    super(options instanceof core.Mixture ? options : new core.Mixture(rawDataset(data), options), data);
  }

  /** The share π of the rows that each class has. */
  shares(): Float64Array {
    return this.raw.shares();
  }

  /** Each class's probability μ of a 1 in each column, classes × columns. */
  probabilities(): Float32Array {
    return this.raw.probabilities();
  }

  /** How far those lie above the mean row's, classes × columns. */
  features(): Float32Array {
    return this.raw.features();
  }

  /** The responsibilities for new rows, rows × classes. */
  infer(data: Dataset): Promise<Float32Array> {
    return this.enqueue((raw) => raw.infer(rawDataset(data)));
  }

  /** The exact joint and marginal likelihood of some rows: by default, the training rows. */
  likelihood(data?: Dataset): Promise<MixtureLikelihood> {
    return this.enqueue((raw) => onRows(raw, data, (rows) => raw.likelihood(rows)));
  }
}
