import type { Part, Sum, Term, Variable } from "hidden-bits";
import type { Snapshot } from "../protocol/snapshot.ts";
import { count, plural } from "../util/format.ts";

/** Enough digits that a calculator comes to the same total. */
export const figure = (value: number) =>
  String(Number(value.toFixed(Math.abs(value) < 0.01 ? 7 : 5))).replace(/-/g, "−");

export function expression({ form, factor, a, b }: Term): string {
  const [first, second, rate] = [figure(a), figure(b), a.toFixed(a > 0.001 && a < 0.999 ? 6 : 14)];
  const body = {
    product: a < 0 ? `(${first})` : first,
    chance: `σ(${first})`,
    "log-ratio": `(ln σ(${first}) − ln σ(${second}))`,
    "log-odds": `ln(${rate} ÷ (1 − ${rate}))`,
    exponential: `exp(${first})`,
  }[form];
  return `${figure(factor)} × ${body}`;
}

const isHamming = ({ status }: Snapshot) => status.model === "hamming";
const cellName = (snapshot: Snapshot, { layer }: Variable) =>
  layer ? "bit beneath" : snapshot.width ? "pixel" : "cell";
const featureName = (snapshot: Snapshot) => (isHamming(snapshot) ? "code" : "feature");
const capital = (text: string) => text.replace(/^./, (first) => first.toUpperCase());

function columnName(column: number, snapshot: Snapshot, variable: Variable): string {
  return (!variable.layer && snapshot.columnNames?.[column]) || `${cellName(snapshot, variable)} ${column + 1}`;
}

function part(part: Part, snapshot: Snapshot, variable: Variable): string {
  switch (part.of) {
    case "feature":
      return `${capital(featureName(snapshot))} ${part.feature + 1}: its bit × its ${isHamming(snapshot) ? "entry" : "weight"}`;
    case "cell":
      return `${capital(columnName(part.column, snapshot, variable))}, ${part.lit ? "lit" : "dark"}`;
    case "cells":
      return `${variable.kind === "bit" ? "Cells that are" : "Rows where it is"} ${part.lit ? "lit" : "dark"}`;
    case "state":
      return `Expected of rows with features ${part.features.map((feature) => feature + 1).join(", ")}`;
    case "particle":
      return `${part.own ? "Chain" : "Row of the batch"} ${part.index + 1}`;
    case "value":
      return `Value ${figure(part.value)}`;
    default:
      return {
        bias: "Bias",
        field: "λ × the field",
        observed: "Lit in the rows that use it",
        prior: "Prior",
        above: "The layer above: field × λ",
        ridge: "Ridge",
      }[part.of];
  }
}

const LOGISTIC = "σ(t) is 1 ÷ (1 + exp(−t)).";
const ALIKE = `Each line counts like cells, and compares their chances under the two values. Cells that it cannot change add nothing. ${LOGISTIC}`;
const ENTRY = tex`\text{prior}+\sum_n\ln\frac{p(x_{nd}\mid u_{ld}\text{ on})}{p(x_{nd}\mid u_{ld}\text{ off})}`;

function logOdds(snapshot: Snapshot, { kind }: Variable) {
  const { status } = snapshot;
  if (kind === "weight") return { name: "Log-odds of +1", formula: ENTRY, note: ALIKE };
  if (kind === "cell") {
    const averaged =
      status.model === "hamming" && status.samples > 0
        ? " This is the present sample; the picture shows the mean of all of them."
        : "";
    return {
      name: "Log-odds of being lit",
      formula: isHamming(snapshot) ? tex`\lambda f` : tex`a_j+\sum_i s_i w_{ij}`,
      note: LOGISTIC + averaged,
    };
  }
  const name = "Log-odds of being on";
  if (status.model === "rbm")
    return { name, formula: tex`c_i+\sum_j x_j w_{ij}`, note: `Dark cells add nothing. ${LOGISTIC}` };
  if (status.model === "hamming")
    return {
      name,
      formula: tex`\text{prior}+\sum_d\ln\frac{p(x_{nd}\mid z_{nl}=1)}{p(x_{nd}\mid z_{nl}=0)}`,
      note: ALIKE,
    };
  return {
    name,
    formula: tex`\text{prior}+\sum_j\ln\frac{p(x_j\mid s_i=1)}{p(x_j\mid s_i=0)}`,
    note: `The prior charges g for each level that the bit adds. After a hard E-step, the bit is on if the total is above 0. ${LOGISTIC}`,
  };
}

function sum({ quantity, terms, total }: Sum, snapshot: Snapshot, variable: Variable) {
  switch (quantity) {
    case "log-odds":
      return logOdds(snapshot, variable);
    case "field":
      return { name: "Field", formula: tex`f=\sum_l z_{nl}u_{ld}`, note: "Each code that is on votes for or against." };
    case "cover":
      return {
        name: "Codes that cover it",
        formula: tex`\sum_l z_{nl}u_{ld}`,
        note: total > 0 ? "At least one does, so the field is +1." : "None does, so the field is −1.",
      };
    case "for-plus":
    case "for-minus":
      return { name: `Log-odds of ${quantity === "for-plus" ? "+1" : "−1"} against 0`, formula: ENTRY, note: ALIKE };
    case "normaliser":
      return {
        name: "Weights of the three values",
        formula: tex`e^{\text{log-odds}-\text{the largest}}`,
        note: `Each over the total is its chance: ${terms.map(({ value }) => (value / total).toFixed(4)).join(", ")}.`,
      };
    case "slope":
      return {
        name: "Slope of the objective",
        formula: tex`\sum_{\text{rows with }s_i=1}(x_j-\sigma(h_j))-\text{ridge}\cdot w_{ij}`,
        note: `An M-step by Newton’s method moves the weight until this is 0: the model then expects as many lit cells as there are. ${LOGISTIC}`,
      };
    case "update":
      return {
        name: "Its latest update",
        formula: tex`\eta\,(\overline{\bar s_i x_j}-\overline{\bar s_i' x_j'})`,
        note: "Each line is the cell times η over the batch’s size, times the unit’s chance. Rows where the cell is dark add nothing.",
      };
  }
}

export const inspectorText = {
  title: "Inspector",
  help: "Click a pixel, a weight or a hidden bit above, or give its numbers.",
  what: "What to inspect",
  slowMotion: "Slow motion",
  noFeatures: "There are no features yet. Take a step.",
  kinds: (snapshot: Snapshot) => ({
    cell: snapshot.width ? "Pixel" : "Cell",
    weight: isHamming(snapshot) ? "Code entry" : "Weight",
    bit: "Hidden bit",
  }),
  pickers: (snapshot: Snapshot) => ({
    layer: "Layer",
    row: "Row",
    feature: capital(featureName(snapshot)),
    column: snapshot.width ? "Pixel" : "Column",
  }),
  value(variable: Variable, value: number | null, snapshot: Snapshot) {
    const shown = value === null ? "missing" : figure(value);
    if (variable.kind === "bit") return `Bit ${variable.feature + 1} of row ${variable.row + 1} is ${shown}.`;
    const column = columnName(variable.column, snapshot, variable);
    if (variable.kind === "cell") return `In the data, ${column} of row ${variable.row + 1} is ${shown}.`;
    return `${capital(featureName(snapshot))} ${variable.feature + 1} has ${shown} at ${column}.`;
  },
  part,
  sum,
  total: (terms: number) => `Total of ${plural(terms, "term")}:`,
  more: (left: number) => `Show more of the other ${count(left)}`,
};
