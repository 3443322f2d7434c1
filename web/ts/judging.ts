// Judging one model: by its guesses for hidden cells, and by how sure its features are.
import type { AssessmentStep, Estimate, StabilityStep } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { FoldSettings, StabilitySettings } from "../pkg/settings.js";
import type { AnyModel } from "./any-model.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { wrongType } from "./errors.js";
import { Model } from "./model.js";
import { consume, requireCore } from "./runtime.js";
import { Study } from "./stepping.js";

/** Gives a study a copy of the model, so that the model itself can carry on or be freed. */
function withCopy<T>(model: AnyModel, use: (saved: Uint8Array, data: core.Dataset) => T): T {
  if (!(model instanceof Model)) throw wrongType("Give a model, such as an Hfm or a Mixture.");
  return consume(model.raw.data(), (data) => use(model.save(), data));
}

export interface AssessmentOptions extends Partial<FoldSettings> {
  /** Rows that the model has not seen. Without them, its settings are cross-validated on its own rows. */
  heldOut?: Dataset;
}

/** Scores a model as `Comparison` does: by the mean log probability that it gives to a hidden cell of an unseen row. */
export class Assessment extends Study<core.Assessment, AssessmentStep> {
  constructor(model: AnyModel, { heldOut, ...options }: AssessmentOptions = {}) {
    super(
      withCopy(model, (saved, data) =>
        heldOut
          ? core.Assessment.heldOut(saved, data, rawDataset(heldOut), options)
          : core.Assessment.crossValidated(saved, data, options),
      ),
    );
  }

  /** One score for each row so far. Assessments with the same rows and options can go to `pairedDifference`. */
  scores(): Float64Array {
    return this.raw.scores();
  }
}

/** By how much one model's scores exceed another's on the same rows, with the standard error of that. */
export function pairedDifference(first: ArrayLike<number>, second: ArrayLike<number>): Estimate {
  requireCore();
  return core.pairedDifference(Float64Array.from(first), Float64Array.from(second));
}

/** A model's features with a 90% interval for each entry. All three are features × columns. */
export interface FeatureIntervals {
  /** Weights, mean codes, or how far each class's probabilities lie above the mean row's. */
  features: Float32Array;
  low: Float32Array;
  high: Float32Array;
}

/** How sure a model's features are: from its posterior if it has samples, and otherwise from matched bootstrap refits. */
export class Stability extends Study<core.Stability, StabilityStep> {
  constructor(model: AnyModel, options: Partial<StabilitySettings> = {}) {
    super(withCopy(model, (saved, data) => new core.Stability(saved, data, options)));
  }

  /** The intervals from the draws so far. */
  intervals(): FeatureIntervals {
    const [features, low, high] = this.raw.intervals() as [Float32Array, Float32Array, Float32Array];
    return { features, low, high };
  }
}
