// The table of numbers that a reader can show in place of a canvas. It is updated whenever the canvas would be.
import { html, nothing } from "lit";
import type { Matrix } from "../protocol/matrix.ts";
import { numbersText as text } from "./text.ts";

export interface NumberTable {
  name: string;
  values: Matrix;
  rowNames?: readonly string[];
  columnNames?: readonly string[];
}

/** The tables behind one canvas. Each is built only when it is shown. */
export interface NumberTables {
  count: number;
  table(index: number): NumberTable;
}

const CELLS_ON_A_PAGE = 1500;

/** Splits a large table into pages of fewer rows. */
export function paged(whole: NumberTable): NumberTables {
  const { values, rows, columns } = whole.values;
  const size = Math.ceil(CELLS_ON_A_PAGE / columns);
  return {
    count: Math.ceil(rows / size),
    table(index) {
      const start = index * size;
      const end = Math.min(rows, (index + 1) * size);
      const rowNames = Array.from(
        { length: end - start },
        (_, row) => whole.rowNames?.[start + row] ?? String(start + row + 1),
      );
      return {
        ...whole,
        rowNames,
        values: { values: values.subarray(start * columns, end * columns), rows: end - start, columns },
      };
    },
  };
}

export function numbersView({ count, table }: NumberTables, wanted: number, show: (index: number) => void) {
  if (count === 0) return html`<p>${text.none}</p>`;
  const index = Math.min(wanted, count - 1);
  const { name, values, rowNames, columnNames } = table(index);
  const columns = Array.from({ length: values.columns }, (_, column) => column);
  const row = (_: unknown, at: number) =>
    html`<tr><th scope="row">${rowNames?.[at] ?? at + 1}</th>${columns.map((column) => html`<td>${text.cell(values.values[at * values.columns + column] ?? 0)}</td>`)}</tr>`;
  const next = html`<button @click=${() => show((index + 1) % count)}>${text.next(index, count)}</button>`;
  return html`${count > 1 ? next : nothing}
    <table>
      <caption>${name}</caption>
      <thead><tr><td></td>${columns.map((column) => html`<th scope="col">${columnNames?.[column] ?? column + 1}</th>`)}</tr></thead>
      <tbody>${Array.from({ length: values.rows }, row)}</tbody>
    </table>`;
}
