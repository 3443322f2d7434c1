// The titles, captions and axis labels of the Hamming Machine's studies.
import type { Convergence } from "hidden-bits";
import { plural } from "../../../util/format.ts";
import { AXES } from "../../common/worker/text.ts";

export const text = {
  chain: (index: number) => `Chain ${index + 1}`,
  chains: (rows: number, agreement?: Convergence) => ({
    title: "Four chains from different starts",
    caption: agreement
      ? `On ${plural(rows, "row")}, R-hat is ${Number.isFinite(agreement.rHat) ? agreement.rHat.toFixed(2) : "infinite"} and the effective sample size ${agreement.effectiveSamples.toFixed(0)}. Chains that agree have R-hat near 1.`
      : "No samples have been kept yet.",
    xLabel: "Kept sample",
    yLabel: AXES.nats,
  }),
  errorByCodes: (rows: number) => ({
    title: "Error against the number of codes",
    caption: `Each point is a fresh fit to ${plural(rows, "row")}, with the search on.`,
    xLabel: "Number of codes",
    yLabel: "Wrong cells (%)",
  }),
};
