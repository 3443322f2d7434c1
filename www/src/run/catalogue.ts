// The data sets that the site offers.
import type { SyntheticSettings } from "hidden-bits/settings";

/** A file in www/data: gzipped rows of packed bits, then one label byte a row. */
export interface ShippedFile {
  name: string;
  rows: number;
}

export type Entry = { rows: number; defaultRows: number } & (
  | { pattern: SyntheticSettings["pattern"] }
  | { train: ShippedFile; test: ShippedFile; columns: number; width: number }
);

export const catalogue = {
  digits: { pattern: "digits", rows: 5000, defaultRows: 300 },
  bars: { pattern: "bars", rows: 5000, defaultRows: 300 },
  "four-features": { pattern: "four-features", rows: 60000, defaultRows: 6000 },
  "mnist-12": {
    train: { name: "mnist-12-train", rows: 60000 },
    test: { name: "mnist-12-test", rows: 10000 },
    columns: 144,
    width: 12,
    rows: 60000,
    defaultRows: 10000,
  },
} satisfies Record<string, Entry>;

export type DatasetName = keyof typeof catalogue;
