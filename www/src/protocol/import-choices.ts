// The reader's choices about how to read a file, and how they translate into the package's options.
import type { Arrangement, ColumnDescription, FileDescription, ParseOptions } from "hidden-bits";

/** A column that could be read in several ways is "undecided" until the reader chooses, and nothing is read meanwhile. */
export const ROLES = ["use", "ticks", "categories", "list", "counts", "id", "label", "ignore", "undecided"] as const;
export type Role = (typeof ROLES)[number];

export const SCALES = ["as-is", "range", "own-ranges", "threshold", "marks", "yes-1", "yes-2"] as const;
export type Scale = (typeof SCALES)[number];

/**
 * Columns are given by number, because their names change with the `header` choice. A choice that is left out is
 * guessed from the file. These fields are stored in the browser, so their names must not change.
 */
export interface ImportChoices {
  arrangement?: Arrangement;
  header?: boolean;
  roles?: Role[];
  filters: { column: number; text: string }[];
  missing?: number | (number | string)[];
  scale: Scale;
  low?: number;
  high?: number;
  threshold?: number;
  width?: number;
  transpose: boolean;
}

export const NO_CHOICES: ImportChoices = { filters: [], scale: "as-is", transpose: false };

export const isEdgeList = ({ arrangement }: FileDescription) =>
  ["edges", "directed-edges", "pairs"].includes(arrangement);

/** Whether a column's name says that it is what a model would be asked to predict. */
export const isLabelName = (name: string) => /^(label|class|target|outcome)s?$/i.test(name);

export const columnsWith = (roles: Role[], role: Role) => roles.flatMap((other, at) => (other === role ? [at] : []));

export function suggestedRoles(description: FileDescription): Role[] {
  const { columns, rows } = description;
  if (isEdgeList(description))
    return columns.map(({ doubt }, at) => (doubt ? "undecided" : description.links.includes(at) ? "use" : "ignore"));
  const isText = ({ holds, doubt }: ColumnDescription) => holds === "text" && !doubt;
  const repeats = ({ choices }: ColumnDescription) => choices.length > 0 && choices.length <= rows / 2;
  // A column of numbers that cannot be cells may still be an id or a label, if its name says so.
  const called = (isSo: (name: string) => boolean) => columns.findIndex(({ name, fits }) => !fits && isSo(name));
  const first = (...places: number[]) => places.find((at) => at >= 0);
  const id = first(
    called((name) => /^(id|index|response ?id|respondent ?id)$/i.test(name)),
    columns.findIndex((column) => isText(column) && !repeats(column)),
  );
  const label = first(
    called(isLabelName),
    columns.findIndex((column) => isText(column) && repeats(column)),
  );
  return columns.map(({ holds, doubt }, at) =>
    doubt ? "undecided" : at === id ? "id" : at === label ? "label" : holds === "cells" ? "use" : "ignore",
  );
}

/** The reader's roles, if there are any. Another choice may have settled a column that they left undecided. */
export const withSettled = (chosen: Role[] | undefined, suggested: Role[]) =>
  chosen?.map((role, at) => (role === "undecided" ? (suggested[at] ?? role) : role)) ?? suggested;

/** Only one column can be the id, one the label, and one the counts. */
export function withRole(roles: Role[], role: Role, isChosen: (column: number) => boolean): Role[] {
  const single = role === "id" || role === "label" || role === "counts";
  return roles.map((old, column) => (isChosen(column) ? role : single && old === role ? "ignore" : old));
}

/** The range of values that the most columns in use have, which is a good first guess at their scale. */
function commonestSpan({ columns }: FileDescription, roles: Role[]): [number, number] {
  const counts = new Map<string, number>();
  for (const { span } of columns.filter((_, at) => roles[at] === "use")) {
    if (span && span[0] < span[1]) counts.set(span.join(), (counts.get(span.join()) ?? 0) + 1);
  }
  const [[commonest] = ["0,1"]] = [...counts].sort((a, b) => b[1] - a[1]);
  return commonest.split(",").map(Number) as [number, number];
}

/** The columns in use. In a list of edges, the columns of the two ends come first. */
export function usedColumns(description: FileDescription, roles: Role[]): number[] {
  const used = roles.flatMap((role, at) => (role === "use" || role === "ticks" ? [at] : []));
  const ends = description.links.slice(0, 2);
  return isEdgeList(description) && ends.every((end) => used.includes(end)) ? [...new Set([...ends, ...used])] : used;
}

/** Fills in the ends of the range and the threshold from the columns' values, where the reader has not set them. */
export function withScale(choices: ImportChoices, description: FileDescription, roles: Role[]) {
  const [least, greatest] = commonestSpan(description, roles);
  const { low = least, high = greatest, threshold = (least + greatest) / 2 } = choices;
  return { ...choices, low, high, threshold };
}

/** The options that decide which columns there are, and what they hold. */
export const layoutOptions = ({ arrangement, header, missing, scale }: ImportChoices): ParseOptions => ({
  arrangement,
  header,
  missing,
  marks: scale === "marks" || undefined,
});

export function optionsOf(choices: ImportChoices, description: FileDescription, roles: Role[]): ParseOptions {
  const { columns, arrangement, header } = description;
  const { scale, low, high, threshold } = withScale(choices, description, roles);
  const names = (chosen: number[]) => chosen.map((at) => columns[at]?.name ?? "");
  const filters = choices.filters.filter(({ text }) => text !== "");
  const used = usedColumns(description, roles);
  const lists = columnsWith(roles, "list");
  const categories = columnsWith(roles, "categories");
  const [counts] = names(columnsWith(roles, "counts"));
  const expanded = [...lists, ...categories];
  return {
    ...layoutOptions(choices),
    range: scale === "range" ? [low, high] : undefined,
    ownRanges: scale === "own-ranges",
    threshold: scale === "threshold" ? threshold : undefined,
    yes: scale === "yes-1" ? 1 : scale === "yes-2" ? 2 : undefined,
    marks: scale === "marks" || names(columnsWith(roles, "ticks")),
    counts,
    numberRows: filters.length > 0 || counts !== undefined,
    arrangement,
    header,
    columns: names(expanded.length > 0 ? [...expanded, ...used].sort((a, b) => a - b) : used),
    lists: names(lists),
    categories: names(categories),
    annotations: names([roles.indexOf("id"), roles.indexOf("label")].filter((at) => at >= 0)),
    filter: Object.fromEntries(filters.map(({ column, text }) => [columns[column]?.name, text])),
    width: choices.width,
    transpose: choices.transpose,
  };
}
