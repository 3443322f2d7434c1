// Choosing a model and its size.
import type { ComparisonStep, ModelName, SettingValue, TrialId } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { FoldSettings } from "../pkg/settings.js";
import { type AnyModel, wrapped } from "./any-model.js";
import { Dataset, rawDataset } from "./dataset.js";
import { wrongType } from "./errors.js";
import { type StepOptions, Stepper, Study, stepBriefly } from "./stepping.js";

/** A model with all its settings but its size, or the columns' means. */
export interface Family {
  model: ModelName | "means";
  settings?: Record<string, SettingValue>;
}

export interface ComparisonOptions extends Partial<FoldSettings> {
  /** By default: the columns' means, the mixture, soft and Monte Carlo EM, the RBM and, for bits, three Hamming Machines. */
  families?: readonly Family[];
}

function create(data: core.Dataset, { families, ...options }: ComparisonOptions): core.Comparison {
  if (families === undefined) return new core.Comparison(data, options);
  if (!Array.isArray(families)) throw wrongType('families must be a list, such as [{ model: "mixture" }].');
  const [models, settings] = [
    families.map((family) => family?.model),
    families.map((family) => family?.settings ?? {}),
  ];
  return core.Comparison.ofFamilies(data, models, settings, options);
}

/** The fitting and scoring of one candidate on one fold. */
export class Trial extends Stepper<core.Trial, { done: boolean }> {
  async step(options?: StepOptions): Promise<{ done: boolean }> {
    options?.signal?.throwIfAborted();
    return { done: stepBriefly(this.raw) };
  }

  /** Once it has ended, the scores for `Comparison.record`. */
  scores(): Float64Array {
    return this.raw.scores();
  }
}

/**
 * Scores models of every family and many sizes by their guesses for the same hidden cells of held-out rows.
 * It widens a range of sizes whose best is at an edge, and drops hopeless candidates early.
 */
export class Comparison extends Study<core.Comparison, ComparisonStep> {
  readonly #data: Dataset;

  constructor(data: Dataset, options: ComparisonOptions = {}) {
    super(create(rawDataset(data), options));
    this.#data = data.derive(this.raw.data());
  }

  /** The winning candidate, as a new model to fit to the whole table. */
  best(): AnyModel {
    return wrapped(this.raw.best(), this.#data);
  }

  /** The rows that are compared on: all of them, or a sample of a large table. Other workers need only these. */
  sample(): Dataset {
    return new Dataset(this.raw.sample());
  }

  /** The trials that can run now. To use several cores, give them to equal comparisons in other workers. */
  pending(): TrialId[] {
    return this.raw.pending();
  }

  /** Begins a trial, which changes nothing here. */
  startTrial(trial: TrialId): Trial {
    return new Trial(this.raw.startTrial(trial));
  }

  /** Takes the scores of a pending trial that has been run elsewhere. The result is the same in any order. */
  record(trial: TrialId, scores: ArrayLike<number>): void {
    this.raw.record(trial, Float64Array.from(scores));
  }

  override free(): void {
    this.#data.free();
    super.free();
  }
}
