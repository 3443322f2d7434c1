// The texts of the drawing components.
import type { Snapshot } from "../protocol/snapshot.ts";
import type { Theme } from "../storage/records.ts";

export const cellNoun = ({ width }: Snapshot) => (width ? "pixel" : "cell");

export const keyText = { missing: "missing" };

export const numbersText = {
  name: "The numbers behind this picture",
  none: "There is nothing to show yet.",
  bits: "One line for each row, and one column for each hidden bit",
  picture: (index: number) => `Picture ${index + 1}`,
  next: (index: number, tables: number) => `Table ${index + 1} of ${tables}: next`,
  cell: (value: number) =>
    Number.isNaN(value) ? "?" : String(Number(value.toPrecision(Math.abs(value) < 1 ? 3 : 6))).replace("-", "−"),
};

export const themeText = {
  label: "Theme",
  names: { auto: "Auto theme", light: "Light", dark: "Dark", projector: "Projector" } satisfies Record<Theme, string>,
};
