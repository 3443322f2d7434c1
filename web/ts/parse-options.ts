import type { ParseOptions } from "../pkg/core.js";
import { withCode } from "./errors.js";

const NAMES: string[] = [
  "columns",
  "annotations",
  "lists",
  "categories",
  "counts",
  "filter",
  "missing",
  "range",
  "ownRanges",
  "threshold",
  "yes",
  "marks",
  "numberRows",
  "width",
  "transpose",
  "header",
  "arrangement",
] satisfies (keyof ParseOptions)[];

export function checkedOptions(options: ParseOptions): ParseOptions {
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown === "sheet") throw withCode("unknown-setting", new Error("Name the sheet to DataFile.open, not here."));
  if (unknown)
    throw withCode(
      "unknown-setting",
      new Error(`There is no option called "${unknown}". Use one of: ${NAMES.join(", ")}.`),
    );
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
