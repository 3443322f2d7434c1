// What the page's side and the worker's side of the RBM agree on.
import type { RbmStep } from "hidden-bits";
import type { Matrix } from "../../protocol/matrix.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { ChangedBy, GeneralStudyName, WeightStudyName } from "../common/protocol.ts";

export type RbmCurve = "trainingMarginal" | "heldOutMarginal";
export type RbmStudy = GeneralStudyName | WeightStudyName | "gibbs";

/** The kind of variable that each phase works out. */
export const CHANGED_BY: ChangedBy<RbmStep> = { grow: "bit", positive: "bit", update: "weight" };

export interface RbmExtra {
  /** The visible units of the first few chains of the negative phase. */
  chains: Matrix;
  /** How many epochs the whole run takes. */
  plannedEpochs: number;
  /** Whether the likelihoods are exact. Otherwise they are estimates. */
  exact: boolean;
  /** False if the annealing was too short for the latest estimate to be trusted. */
  reliable: boolean;
}

export type RbmSnapshot = Snapshot<RbmStep, RbmExtra>;
