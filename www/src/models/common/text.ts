// The texts that more than one model's descriptor and panels use.
import type { Snapshot } from "../../protocol/snapshot.ts";
import { plural } from "../../util/format.ts";
import type { Words } from "./descriptor.ts";

export const FEATURE_WORDS: Words = {
  feature: "feature",
  weight: "weight",
  weightLabel: "Weight",
  bars: "what the feature adds to a column’s log-odds",
};

export const curveText = {
  steps: "Steps",
  nats: "Nats per row",
  likelihood: "Log-likelihood",
  heldOutMarginal: "Held-out marginal",
  /** `estimates` is a sentence about any points that are not exact. */
  likelihoodCaption: ({ heldOutRows }: Snapshot, estimates: string) =>
    `${heldOutRows ? `${plural(heldOutRows, "row")} are held out.` : ""} ${estimates}`,
};
