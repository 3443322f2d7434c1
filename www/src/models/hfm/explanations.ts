// How the inspector presents the sums behind an HFM's cells, weights and hidden bits.
import type { Sum, Variable } from "hidden-bits";
import type { SumText } from "../common/descriptor.ts";
import { BIT_LOG_ODDS, LOGISTIC_NOTE, logisticCell } from "../common/explanations.ts";

const bit: SumText = {
  name: BIT_LOG_ODDS,
  formula: tex`\text{prior}+\sum_j\ln\frac{p(x_j\mid s_i=1)}{p(x_j\mid s_i=0)}`,
  note: `The prior charges g for each level that the bit adds, or gives the log-odds of its learned rate. A hard E-step leaves the bit on if the total is above 0, and a Gibbs sweep turns it on with the chance σ(total). ${LOGISTIC_NOTE}`,
};

const weight: SumText = {
  name: "Slope of the objective",
  formula: tex`\sum_{\text{rows with }s_i=1}(x_j-\sigma(h_j))-\text{ridge}\cdot w_{ij}`,
  note: `An M-step by Newton’s method moves the weight until this is 0: the model then expects as many lit cells as there are. Monte Carlo EM follows a mini-batch’s estimate of it. ${LOGISTIC_NOTE}`,
};

export const describeSum = (_sum: Sum, { kind }: Variable) => ({ cell: logisticCell, bit, weight })[kind];
