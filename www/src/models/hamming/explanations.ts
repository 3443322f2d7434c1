// How the inspector presents the sums behind a Hamming Machine's cells, code entries and hidden bits.
import type { Sum, Variable } from "hidden-bits";
import { hasColumnNoise } from "../../protocol/settings.ts";
import type { SumText } from "../common/descriptor.ts";
import { BIT_LOG_ODDS, CELL_LOG_ODDS, LOGISTIC_NOTE } from "../common/explanations.ts";
import type { HammingSnapshot } from "./protocol.ts";

const GROUPED_NOTE = `Each line counts like cells, and compares their chances under the two values. Cells that it cannot change add nothing. ${LOGISTIC_NOTE}`;
const ENTRY = tex`\text{prior}+\sum_n\ln\frac{p(x_{nd}\mid u_{ld}\text{ on})}{p(x_{nd}\mid u_{ld}\text{ off})}`;

const VOTES_NOTE = `A lit cell votes ln(hit ÷ background), and a dark one ln((1 − hit) ÷ (1 − background)), with its column’s present rates. Cells that another code covers add nothing. ${LOGISTIC_NOTE}`;

/** Only the first layer can have noise rates. */
const usesRates = ({ layer }: Variable, { settings }: HammingSnapshot) => !layer && hasColumnNoise(settings);

function logOdds(variable: Variable, snapshot: HammingSnapshot): SumText {
  const [{ kind }, { status }, hasRates] = [variable, snapshot, usesRates(variable, snapshot)];
  const note = hasRates ? VOTES_NOTE : GROUPED_NOTE;
  if (kind === "weight") return { name: "Log-odds of +1", formula: ENTRY, note };
  if (kind === "cell") {
    const averaged =
      status.samples > 0 ? " This is the present sample; the picture shows the mean of all of them." : "";
    return {
      name: CELL_LOG_ODDS,
      formula: hasRates ? tex`\ln\frac{r}{1-r}` : tex`\lambda f`,
      note: LOGISTIC_NOTE + averaged,
    };
  }
  return {
    name: BIT_LOG_ODDS,
    formula: tex`\text{prior}+\sum_d\ln\frac{p(x_{nd}\mid z_{nl}=1)}{p(x_{nd}\mid z_{nl}=0)}`,
    note,
  };
}

export function describeSum({ quantity, terms, total }: Sum, variable: Variable, snapshot: HammingSnapshot): SumText {
  switch (quantity) {
    case "field":
      return { name: "Field", formula: tex`f=\sum_l z_{nl}u_{ld}`, note: "Each code that is on votes for or against." };
    case "cover":
      return {
        name: "Codes that cover it",
        formula: tex`\sum_l z_{nl}u_{ld}`,
        note: `${total > 0 ? "At least one" : "None"} does, so ${
          usesRates(variable, snapshot)
            ? `its chance r is the ${total > 0 ? "hit" : "background"} rate`
            : `the field is ${total > 0 ? "+1" : "−1"}`
        }.`,
      };
    case "for-plus":
    case "for-minus":
      return {
        name: `Log-odds of ${quantity === "for-plus" ? "+1" : "−1"} against 0`,
        formula: ENTRY,
        note: GROUPED_NOTE,
      };
    case "normaliser":
      return {
        name: "Weights of the three values",
        formula: tex`e^{\text{log-odds}-\text{the largest}}`,
        note: `Each over the total is its chance: ${terms.map(({ value }) => (value / total).toFixed(4)).join(", ")}.`,
      };
    default:
      return logOdds(variable, snapshot);
  }
}
