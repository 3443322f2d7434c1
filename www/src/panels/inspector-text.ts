// The texts of the inspector that all models share. Each model's formulas are in its explanations.ts.
import type { AverageOver, GuessTerm, Part, Term, Variable } from "hidden-bits";
import { modelOf } from "../models/index.ts";
import type { Inspection, Snapshot } from "../protocol/snapshot.ts";
import { capitalised, count, plural, pluralOf, quoted } from "../util/format.ts";

/** Shows a number with enough digits that a reader who adds up the terms on a calculator gets the same total. */
export const figure = (value: number) =>
  String(Number(value.toFixed(Math.abs(value) < 0.01 ? 7 : 5))).replace(/-/g, "−");

/** A small chance needs its significant digits, since its logarithm is taken. */
const chance = (value: number) => Number(value.toPrecision(7));

export function expression({ form, factor, a, b }: Term): string {
  const first = figure(a);
  const second = figure(b);
  const rate = a.toFixed(a > 0.001 && a < 0.999 ? 6 : 14);
  const body = {
    product: a < 0 ? `(${first})` : first,
    chance: `σ(${first})`,
    "log-ratio": `(ln σ(${first}) − ln σ(${second}))`,
    "log-odds": `ln(${rate} ÷ (1 − ${rate}))`,
    exponential: `exp(${first})`,
    "log-quotient": `ln(${chance(a)} ÷ ${chance(b)})`,
  }[form];
  return `${figure(factor)} × ${body}`;
}

const wordsOf = ({ settings }: Snapshot) => modelOf(settings).words;
const cellName = (snapshot: Snapshot, { layer }: Variable) =>
  layer ? "bit beneath" : snapshot.width ? "pixel" : "cell";
const featureName = (snapshot: Snapshot) => wordsOf(snapshot).feature;

function columnName(column: number, snapshot: Snapshot, variable: Variable): string {
  return (!variable.layer && snapshot.columnNames?.[column]) || `${cellName(snapshot, variable)} ${column + 1}`;
}

function part(part: Part, snapshot: Snapshot, variable: Variable): string {
  switch (part.of) {
    case "feature":
      return `${capitalised(featureName(snapshot))} ${part.feature + 1}: its bit × its ${wordsOf(snapshot).weight}`;
    case "cell":
      return `${capitalised(columnName(part.column, snapshot, variable))}, ${part.lit ? "lit" : "dark"}`;
    case "cells":
      return `${variable.kind === "bit" ? "Cells that are" : "Rows where it is"} ${part.lit ? "lit" : "dark"}`;
    case "state":
      return `Expected of rows with features ${part.features.map((feature) => feature + 1).join(", ")}`;
    case "particle":
      return `${part.own ? "Chain" : "Row of the batch"} ${part.index + 1}`;
    case "noise-rate":
      return part.hit ? "Its hit rate" : "Its background rate";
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

export const inspectorText = {
  title: "Inspector",
  help: "Click a pixel, a weight or a hidden bit above, or give its numbers.",
  what: "What to inspect",
  slowMotion: "Slow motion",
  noFeatures: "There are no features yet. Take a step.",
  noRow: (id: string) => `None of the rows in this fit has the id ${quoted(id)}.`,
  kinds: (snapshot: Snapshot) => ({
    cell: snapshot.width ? "Pixel" : "Cell",
    weight: wordsOf(snapshot).weightLabel,
    bit: "Hidden bit",
  }),
  pickers: (snapshot: Snapshot) => ({
    layer: "Layer",
    row: "Row",
    feature: capitalised(featureName(snapshot)),
    column: snapshot.width ? "Pixel" : "Column",
  }),
  value({ variable, row }: Inspection, value: number | null, snapshot: Snapshot) {
    const shown = value === null ? "missing" : figure(value);
    if (variable.kind === "bit") return `Bit ${variable.feature + 1} of row ${row.name} is ${shown}.`;
    const column = columnName(variable.column, snapshot, variable);
    if (variable.kind === "cell") return `In the data, ${column} of row ${row.name} is ${shown}.`;
    return `${capitalised(featureName(snapshot))} ${variable.feature + 1} has ${shown} at ${column}.`;
  },
  part,
  guess: {
    name: "The guess for it",
    formula: tex`\sum_s p(s\mid\text{the cells seen})\,p(x{=}1\mid s)`,
    state({ features }: GuessTerm, snapshot: Snapshot) {
      if (!features) return "All other states";
      const noun = features.length === 1 ? featureName(snapshot) : pluralOf(featureName(snapshot));
      return features.length === 0
        ? `No ${noun}`
        : `${capitalised(noun)} ${features.map((feature) => feature + 1).join(", ")}`;
    },
    amongOptions: (total: number) =>
      `Their total, divided by ${figure(total)} so that the question’s options add up to 1:`,
    note: (over: AverageOver) =>
      `Each line is a state’s posterior probability, times the cell’s chance in that state. ${{ "all-states": "Every state is counted.", shortlist: "Only a shortlist of the best states is counted.", samples: "The states are samples from the posterior." }[over]} One state alone, as in the next sum, would be too sure.`,
  },
  total: (terms: number) => `Total of ${plural(terms, "term")}:`,
  more: (left: number) => `Show more of the other ${count(left)}`,
};
