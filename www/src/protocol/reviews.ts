// A review is a judgement of a model that is too slow to make at every step. The worker makes it while the run rests.
import type { AssessmentStep, Complexity, Estimate, FeatureIntervals, StabilityStep } from "hidden-bits";

export interface ReviewResults {
  /** How well the model guesses hidden cells, in all and for each row. */
  score: AssessmentStep & { scores: Float64Array };
  /** By how much the first of two compared runs beats the second. */
  lead: Estimate;
  stability: StabilityStep & { intervals: FeatureIntervals };
  /** For each feature, the question that it only restates. Also the size of a finished model that has a likelihood. */
  findings: { restated: (string | null)[]; complexity?: Complexity };
  /** A sentence on how far the likelihoods on show can be trusted. */
  accuracy: string;
}

export type ReviewName = keyof ReviewResults;

export interface ReviewRequest {
  name: ReviewName;
  /** Stands for all that the result depends on. A review starts again when its key changes. */
  key: string;
  /** For "lead": the scores of the two runs. */
  scores?: [Float64Array, Float64Array];
}

export interface ReviewState<Name extends ReviewName = ReviewName> {
  done: boolean;
  result?: ReviewResults[Name];
  /** Why the review could not be made. */
  problem?: string;
}

/** The reviews that have been asked for, each as far as it has got. */
export type ReviewStates = { [Name in ReviewName]?: ReviewState<Name> };
