// These types are generated from the Rust ones.
export type {
  Advice,
  Arrangement,
  AssessmentStep,
  AverageOver,
  BackendReason,
  BackendStatus,
  BitStep,
  Boltzmann,
  BoltzmannFit,
  BoundPoint,
  CandidateScore,
  Classes,
  ClassesFit,
  Coins,
  CoinsFit,
  ColumnDescription,
  ComparisonStep,
  Complexity,
  Convergence,
  CoreErrorCode,
  Deal,
  Dealing,
  Doubt,
  Estimate,
  Explanation,
  FeatureStability,
  FileDescription,
  Form,
  Guess,
  GuessTerm,
  HammingPhase,
  HammingStage,
  HammingStep,
  HfmPhase,
  HfmStep,
  Holds,
  LayerVariable,
  Likelihood,
  ListedState,
  Listing,
  Measurement,
  Mixing,
  MixtureLikelihood,
  MixturePhase,
  MixtureStep,
  ModelName,
  Noise,
  NoisePosterior,
  Occupancy,
  OneRow,
  ParseOptions,
  Part,
  PriorSummary,
  Quantity,
  Question,
  RbmLikelihood,
  RbmPhase,
  RbmStep,
  Refusal,
  Regression,
  RegressionFit,
  Round,
  SavedDescription,
  SettingValue,
  SmallChain,
  SmallMachine,
  StabilityStep,
  Sum,
  Term,
  Tightness,
  Transitions,
  TrialId,
  Walk,
  Workload,
} from "../pkg/core.js";
export * from "../pkg/settings.js";
export * from "./analysis.js";
export type { AnyModel } from "./any-model.js";
export * from "./benchmark.js";
export * from "./chains.js";
export * from "./comparison.js";
export * from "./data-file.js";
export { Dataset, type Generated, type Synthetic } from "./dataset.js";
export type { ErrorCode, HiddenBitsError } from "./errors.js";
export type * from "./explanation.js";
export * from "./export.js";
export * from "./hamming.js";
export { type Helper, help } from "./helpers.js";
export * from "./hfm.js";
export * from "./judging.js";
export * from "./load.js";
export * from "./maps.js";
export * from "./mixture.js";
export type { RowRange } from "./model.js";
export * from "./one-row.js";
export * from "./prior.js";
export * from "./rbm.js";
export { type InitInput, init, randomSeed } from "./runtime.js";
export type { FitOptions, StepOptions } from "./stepping.js";
export * from "./toys.js";
export { initWorkbooks, type SheetChoice } from "./workbook.js";
