// Types that the page's side and the worker's side of every model agree on.
import type { AnyStep, ModelSettings } from "../../protocol/models.ts";

export type GeneralStudyName = "generate" | "map" | "labels" | "size" | "models" | "transfer";

/** The studies of models whose features are real weights. */
export type WeightStudyName = "blocks" | "drift" | "gallery";

/** The name of a setting whose value is a number, as a model's number of features is. */
export type SizeSetting = {
  [Name in keyof ModelSettings]: ModelSettings[Name] extends number ? Name : never;
}[keyof ModelSettings];

/** For some of a model's phases, whether they change the hidden bits or the weights. */
export type ChangedBy<Step extends AnyStep> = Partial<Record<Step["phase"], "bit" | "weight">>;
