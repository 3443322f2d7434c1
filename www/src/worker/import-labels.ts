// Matches a separate file of labels to the rows of a data set.
import { importErrors } from "./import-text.ts";

/** Which of a file's rows a filter kept, counted from 0, and how many rows the file has. */
interface Filtered {
  places: number[];
  of: number;
}

/** One label for each row, if there are that many. */
function inOrder(labels: string[], rows: number): string[] | undefined {
  // The header of a column of text looks like any other cell. It is recognised when there is one label too many, and
  // the first appears nowhere else.
  if (labels.length === rows + 1 && labels.lastIndexOf(labels[0] ?? "") === 0) return labels.slice(1);
  return labels.length === rows ? labels : undefined;
}

/**
 * A file of two or more columns is matched by id, if it can be. Otherwise its last column is taken in order: that of
 * the whole file, or that of the rows that a filter kept.
 */
export function matchLabels(
  columns: string[][],
  rows: number,
  ids?: readonly string[],
  filtered?: Filtered,
): readonly string[] {
  const [keys = [], labels = []] = [columns[0], columns.at(-1)];
  if (ids && columns.length > 1) {
    const byId = new Map(keys.map((key, row) => [key, labels[row] ?? ""]));
    const unknown = ids.find((id) => !byId.has(id));
    if (unknown !== undefined) throw new Error(importErrors.unlabelled(unknown));
    return ids.map((id) => byId.get(id) ?? "");
  }
  const all = filtered && inOrder(labels, filtered.of);
  const matched = all ? filtered.places.map((place) => all[place] ?? "") : inOrder(labels, rows);
  if (!matched) throw new Error(importErrors.labelCount(labels.length, filtered?.of ?? rows));
  return matched;
}
