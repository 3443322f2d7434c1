import type { MixtureLikelihood, MixtureStep } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { MixtureSettings } from "../pkg/settings.js";
import { known } from "./arguments.js";
import { Dataset, rawDataset } from "./dataset.js";
import { borrowing, Model, onRows } from "./model.js";
import { abortably, type Gate } from "./pauses.js";
import type { StepOptions } from "./stepping.js";

/**
 * A Bernoulli mixture, or latent class model, fitted by EM. A row has one hidden bit for each class,
 * and exactly one of them is on.
 */
export class Mixture extends Model<core.Mixture, MixtureSettings, MixtureStep> {
  constructor(data: Dataset, options: Partial<MixtureSettings> = {}) {
    super(options instanceof core.Mixture ? options : new core.Mixture(rawDataset(data), options), data);
  }

  /** The same as the constructor, whose first E-steps can be long on a large table, but it lets other things run. */
  static async create(
    data: Dataset,
    settings: Partial<MixtureSettings> = {},
    options: StepOptions = {},
  ): Promise<Mixture> {
    const { signal } = known("create", options, ["signal"]);
    return borrowing(new Dataset(rawDataset(data).shared()), async (rows) => {
      const raw = await abortably(signal, (gate) => core.Mixture.start(rows.raw.shared(), settings, gate));
      return new Mixture(rows, raw as never);
    });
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
