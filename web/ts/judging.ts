// Judging one model: by its guesses for hidden cells, and by how sure its features are.
import type { AssessmentStep, Estimate, StabilityStep } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { FoldSettings, StabilitySettings } from "../pkg/settings.js";
import type { AnyModel } from "./any-model.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { wrongType } from "./errors.js";
import { Model } from "./model.js";
import { requireCore } from "./runtime.js";
import { Study } from "./stepping.js";

/** A study takes a copy of the model, so that the model itself can carry on or be freed. */
function copyOf(model: AnyModel): core.ModelCopy {
  if (!(model instanceof Model)) throw wrongType("Give a model, such as an Hfm or a Mixture.");
  model.reserveWork();
  return model.raw.copy();
}

/**
 * For each feature, the question that it only restates, or null. A model other than the mixture takes the options of a
 * question for separate bits, and spends features on the fact that they exclude each other. Those are no findings.
 */
export function restatedQuestions(model: AnyModel): (string | null)[] {
  return copyOf(model).restatedQuestions();
}

export interface AssessmentOptions extends Partial<FoldSettings> {
  /** Rows that the model has not seen. Without them, its settings are cross-validated on its own rows. */
  heldOut?: Dataset;
}

/** Scores a model as `Comparison` does: by the mean log probability that it gives to a hidden cell of an unseen row. */
export class Assessment extends Study<core.Assessment, AssessmentStep> {
  constructor(model: AnyModel, { heldOut, ...options }: AssessmentOptions = {}) {
    const rows = heldOut && rawDataset(heldOut);
    super(
      rows
        ? core.Assessment.heldOut(copyOf(model), rows, options)
        : core.Assessment.crossValidated(copyOf(model), options),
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
  /** For a mixture, the same for the share of each class. */
  shares?: { values: Float32Array; low: Float32Array; high: Float32Array };
}

/** How sure a model's features are: from refits to bootstrap samples of its rows, each with another seed. */
export class Stability extends Study<core.Stability, StabilityStep> {
  constructor(model: AnyModel, options: Partial<StabilitySettings> = {}) {
    super(new core.Stability(copyOf(model), options));
  }

  /** The intervals from the draws so far. */
  intervals(): FeatureIntervals {
    type Three = [Float32Array, Float32Array, Float32Array];
    const [features, low, high, ...ofShares] = this.raw.intervals() as [...Three, ...Three];
    const shares = { values: ofShares[0], low: ofShares[1], high: ofShares[2] };
    return shares.values.length > 0 ? { features, low, high, shares } : { features, low, high };
  }
}
