import type { MixtureLikelihood, MixtureStep } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { MixtureSettings } from "../pkg/settings.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { created, Model } from "./model.js";
import type { Gate } from "./pauses.js";
import type { StepOptions } from "./stepping.js";

/**
 * A Bernoulli mixture, or latent class model, fitted by EM. A row has one hidden bit for each class,
 * and exactly one of them is on. Its `features()` are how far each class's probabilities lie above the mean row's.
 */
export class Mixture extends Model<core.Mixture, MixtureSettings, MixtureStep> {
  constructor(data: Dataset, options: Partial<MixtureSettings> = {}) {
    super(options instanceof core.Mixture ? options : new core.Mixture(rawDataset(data), options), data);
  }

  /** The same as the constructor, whose first E-steps can be long on a large table, but it lets other things run. */
  static create(data: Dataset, settings: Partial<MixtureSettings> = {}, options: StepOptions = {}): Promise<Mixture> {
    return created(Mixture, data, options, (rows, gate) => core.Mixture.start(rows.shared(), settings, gate));
  }

  /** @internal */
  protected advance(raw: core.Mixture, gate: Gate): MixtureStep | Promise<MixtureStep> {
    return raw.hasLongSteps() ? raw.stepWithPauses(gate) : raw.step();
  }

  /** The share π of the rows that each class has. */
  shares(): Float64Array {
    return this.raw.shares();
  }

  /** Each class's probability μ of a 1 in each column, classes × columns. */
  probabilities(): Float32Array {
    return this.raw.probabilities();
  }

  /** The exact joint and marginal likelihood of some rows: by default, the training rows. */
  likelihood(data?: Dataset, options: StepOptions = {}): Promise<MixtureLikelihood> {
    return this.read(data, options, (raw, rows, gate) => raw.likelihood(rows, gate));
  }
}
