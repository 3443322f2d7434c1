// The parts of the inspector's explanations that more than one model uses.
import type { SumText } from "./descriptor.ts";

export const LOGISTIC_NOTE = "σ(t) is 1 ÷ (1 + exp(−t)).";

export const CELL_LOG_ODDS = "Log-odds of being lit";
export const BIT_LOG_ODDS = "Log-odds of being on";

/** A cell under a logistic layer: its bias, plus the weights of the features that are on. */
export const logisticCell: SumText = { name: CELL_LOG_ODDS, formula: tex`a_j+\sum_i s_i w_{ij}`, note: LOGISTIC_NOTE };
