/** A matrix whose values are stored row by row. */
export interface Matrix {
  values: Float32Array;
  rows: number;
  columns: number;
}

export const matrix = (values: Float32Array, columns: number): Matrix => ({
  values,
  columns,
  rows: columns === 0 ? 0 : values.length / columns,
});

export const rowsOf = ({ values, rows, columns }: Matrix) =>
  Array.from({ length: rows }, (_, row) => [...values.subarray(row * columns, (row + 1) * columns)]);
