// How the inspector presents the sums behind an RBM's cells, weights and hidden bits.
import type { Sum, Variable } from "hidden-bits";
import type { SumText } from "../common/descriptor.ts";
import { BIT_LOG_ODDS, LOGISTIC_NOTE, logisticCell } from "../common/explanations.ts";

const bit: SumText = {
  name: BIT_LOG_ODDS,
  formula: tex`c_i+\sum_j x_j w_{ij}`,
  note: `Dark cells add nothing. ${LOGISTIC_NOTE}`,
};

const weight: SumText = {
  name: "Its latest update",
  formula: tex`\eta\,(\overline{\bar s_i x_j}-\overline{\bar s_i' x_j'})`,
  note: "Each line is the cell times η over the batch’s size, times the unit’s chance. Rows where the cell is dark add nothing.",
};

export const describeSum = (_sum: Sum, { kind }: Variable) => ({ cell: logisticCell, bit, weight })[kind];
