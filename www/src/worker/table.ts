// Sorts a table's rows by hidden state, and reduces the part that is in view to what a screen can show.
import { matrix } from "../protocol/matrix.ts";
import { FEWEST_IN_VIEW, type Span, type TableInView, type TableWindow } from "../protocol/table.ts";
import type { Session } from "../session/session.ts";
import { nameOfRow, useAndFree } from "../session/source.ts";

const MOST = { lines: 720, columns: 800, cells: 2_000_000 };
/** A double holds this many bits exactly, so later features do not affect the order. */
const SORTING_BITS = 52;

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

function inView(count: number, fewest: number, zoom: number, middle: number): Span {
  const size = Math.min(Math.max(Math.round(count / zoom), fewest), count);
  const start = Math.min(Math.max(Math.round(middle * count - size / 2), 0), count - size);
  return [start, start + size];
}

/** Cuts a span into at most so many parts of nearly equal size. */
function parts([start, end]: Span, most: number): Span[] {
  const count = Math.min(end - start, most);
  const edge = (part: number) => start + Math.floor((part * (end - start)) / count);
  return range(count).map((part) => [edge(part), edge(part + 1)]);
}

/** The mean of the cells that are not missing, in each part of each group of rows. */
function means(values: Float32Array, width: number, groups: number[][], columns: Span[]) {
  const result = new Float32Array(groups.length * columns.length);
  let at = 0;
  for (const rows of groups) {
    for (const [start, end] of columns) {
      let sum = 0;
      let count = 0;
      for (const row of rows) {
        for (let column = start; column < end; column++) {
          const value = values[row * width + column] as number;
          if (Number.isNaN(value)) continue;
          sum += value;
          count++;
        }
      }
      result[at++] = sum / count;
    }
  }
  return { ...matrix(result, columns.length), rows: groups.length };
}

function commonest(labels: number[]): number {
  const counts = new Map<number, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

/** Rows that use the first feature come first, and among those the ones that use the second, and so on. */
function sortByState(bits: Float32Array, rows: number): { order: number[]; usage: number[] } {
  const features = bits.length / rows;
  const usage = range(features).fill(0);
  const keys = new Float64Array(rows);
  for (let at = 0; at < bits.length; at++) {
    if (!bits[at]) continue;
    const feature = at % features;
    (usage[feature] as number)++;
    if (feature < SORTING_BITS) (keys[Math.floor(at / features)] as number) += 2 ** (SORTING_BITS - 1 - feature);
  }
  return { order: range(rows).sort((a, b) => (keys[b] as number) - (keys[a] as number)), usage };
}

async function cellsOf({ model, source }: Session, groups: number[][], columns: Span[], rebuilt: boolean) {
  if (rebuilt && model.rows * model.columns <= MOST.cells)
    return means(model.reconstruction(), model.columns, groups, columns);
  // In a large table, a few rows from each group stand for it.
  const each = Math.ceil(MOST.cells / model.columns / groups.length);
  const samples = groups.map((rows) => parts([0, rows.length], each).map(([first]) => rows[first] as number));
  const chosen = source.data.select(samples.flat());
  const values = rebuilt
    ? await model.restore(chosen).finally(() => chosen.free())
    : useAndFree(chosen, () => chosen.values());
  let next = 0;
  return means(
    values,
    model.columns,
    samples.map((rows) => rows.map(() => next++)),
    columns,
  );
}

export async function tableInView(
  session: Session,
  { zoom, down, across, rebuilt }: TableWindow,
  pickedRow: number,
): Promise<TableInView> {
  const { model, source } = session;
  const { labels } = source;
  const bits = model.latents();
  const { order, usage } = sortByState(bits, model.rows);
  const places = inView(model.rows, FEWEST_IN_VIEW.rows, zoom, down);
  const columns = inView(model.columns, FEWEST_IN_VIEW.columns, zoom, across);
  const groups = parts(places, MOST.lines).map(([start, end]) => order.slice(start, end));
  const rows = groups.map((group) => (group.includes(pickedRow) ? pickedRow : (group[0] as number)));
  const nameOf = (row: number) => nameOfRow(source, row);
  const label = labels?.names[labels.of[pickedRow] ?? 0];
  return {
    places,
    columns,
    cells: await cellsOf(session, groups, parts(columns, MOST.columns), rebuilt),
    bits: means(bits, usage.length, groups, parts([0, usage.length], usage.length)),
    rows,
    rowNames: rows.map(nameOf),
    labels: labels && {
      names: labels.names,
      ofLine: groups.map((group) => commonest(group.map((row) => labels.of[row] ?? 0))),
    },
    picked: { place: order.indexOf(pickedRow), name: `${nameOf(pickedRow)}${label ? ` (${label})` : ""}` },
    usage,
  };
}
