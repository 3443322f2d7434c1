// What the page's side and the worker's side of the HFM agree on.
import type { HfmStep } from "hidden-bits";
import { type RunSettings, settingOf } from "../../protocol/settings.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { ChangedBy, GeneralStudyName, WeightStudyName } from "../common/protocol.ts";

export type HfmCurve = "objective" | "trainingJoint" | "heldOutJoint" | "heldOutMarginal" | "plantedJoint";
export type HfmStudy =
  GeneralStudyName | WeightStudyName | "prior" | "occupancy" | "saddle" | "coupling" | "stability" | "join";

/** The kind of variable that each phase solves for. */
export const CHANGED_BY: ChangedBy<HfmStep> = { grow: "bit", "e-step": "bit", assign: "bit", "m-step": "weight" };

export interface HfmExtra {
  /** With more features than this, states are searched for, and so likelihoods are bounds or estimates. */
  exactUpTo: number;
}

export type HfmSnapshot = Snapshot<HfmStep, HfmExtra>;

export const isAllAtOnce = (settings: RunSettings) => settingOf(settings, "method") === "all-at-once";
export const isMonteCarlo = (settings: RunSettings) => settingOf(settings, "method") === "monte-carlo";
export const hasLearnedPrior = (settings: RunSettings) =>
  isMonteCarlo(settings) && settingOf(settings, "latentPrior") === "bernoulli";
