// How the inspector presents the sums behind a mixture's cells, probabilities and responsibilities.
import type { Part, Sum, Variable } from "hidden-bits";
import type { SumText } from "../common/descriptor.ts";
import { CELL_LOG_ODDS, LOGISTIC_NOTE } from "../common/explanations.ts";

const cell: SumText = {
  name: CELL_LOG_ODDS,
  formula: tex`\ln\frac{\mu_{ki}}{1-\mu_{ki}}`,
  note: `The chance is simply μ of the row’s best class. ${LOGISTIC_NOTE}`,
};

const bit: SumText = {
  name: "Log-odds of this class",
  formula: tex`\ln\frac{\pi_k}{\pi_r}+\sum_i\ln\frac{p(x_i\mid k)}{p(x_i\mid r)}-\text{the others}`,
  note: `Each line weighs the class against its strongest rival, r. σ of the total is its responsibility for the row. ${LOGISTIC_NOTE}`,
};

const onlyClass: SumText = { name: "Responsibility", formula: tex`\pi_k`, note: "The only class has every row." };

const weight: SumText = {
  name: "Slope of the objective",
  formula: tex`\sum_n\gamma_{nk}(x_{ni}-\mu_{ki})+\alpha(1-2\mu_{ki})`,
  note: "An M-step sets μ so that this is 0: the class then expects as many lit cells as it has. For an option of a question, the 2 is the number of options.",
};

export const describeSum = ({ quantity }: Sum, { kind }: Variable) =>
  quantity === "normaliser" ? onlyClass : { cell, bit, weight }[kind];

export function nameTerm(part: Part, { kind }: Variable): string | undefined {
  if (part.of === "feature")
    return kind === "cell"
      ? `Class ${part.feature + 1}, the row’s best`
      : `Its share against class ${part.feature + 1}’s`;
  if (part.of === "state") return kind === "bit" ? "The other classes" : "Expected: the class’s rows × μ";
  return part.of === "prior" ? "Pseudo-counts" : undefined;
}
