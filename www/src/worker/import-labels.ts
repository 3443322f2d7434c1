// Matches a separate file of labels to the rows of a data set.
import { importErrors } from "./import-text.ts";

/** A file of two or more columns is matched by id, if it can be. Otherwise its last column is taken in order. */
export function matchLabels(columns: string[][], rows: number, ids?: readonly string[]): readonly string[] {
  const [keys = [], labels = []] = [columns[0], columns.at(-1)];
  if (ids && columns.length > 1) {
    const byId = new Map(keys.map((key, row) => [key, labels[row] ?? ""]));
    const unknown = ids.find((id) => !byId.has(id));
    if (unknown !== undefined) throw new Error(importErrors.unlabelled(unknown));
    return ids.map((id) => byId.get(id) ?? "");
  }
  // The header of a column of text looks like any other cell. It is recognised when there is one label too many, and
  // the first appears nowhere else.
  if (labels.length === rows + 1 && labels.lastIndexOf(labels[0] ?? "") === 0) return labels.slice(1);
  if (labels.length !== rows) throw new Error(importErrors.labelCount(labels.length, rows));
  return labels;
}
