// What the page's side and the worker's side of the mixture agree on.
import type { MixtureStep } from "hidden-bits";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { ChangedBy, GeneralStudyName } from "../common/protocol.ts";

export type MixtureCurve = "marginal" | "lowerBound";
export type MixtureStudy = GeneralStudyName;

/** The kind of variable that each phase solves for. */
export const CHANGED_BY: ChangedBy<MixtureStep> = { "e-step": "bit", "m-step": "weight" };

export interface MixtureExtra {
  /** The share π of the rows that each class has. */
  shares: number[];
  hasQuestions: boolean;
}

export type MixtureSnapshot = Snapshot<MixtureStep, MixtureExtra>;
