// The data sets that the site offers.
import type { SyntheticSettings } from "hidden-bits/settings";
import { firstRowCount, type OwnData } from "./own-data.ts";

/** Two .bits files in www/data: gzipped rows of packed bits, then one label byte a row. */
export interface Images {
  images: string;
  width: number;
  /** Keeps only the rows with these labels. */
  only?: number[];
}

type Origin =
  | { pattern: SyntheticSettings["pattern"] }
  | Images
  /** A gzipped CSV file in www/data. */
  | { table: string }
  /** Parameters in www/data, fitted to a file that the reader can download from `address`. */
  | { fitted: string; address: string }
  /** The reader's. */
  | { own: OwnData };

export type Entry = Origin & {
  /** The most rows there are, and how many to train on at first. */
  rows: number;
  defaultRows: number;
  labelled?: boolean;
  /** Whether it is drawn from an HFM with no bias, whose features should be found in order. */
  planted?: boolean;
};

const entries = {
  digits: { pattern: "digits", rows: 5000, defaultRows: 300, labelled: true },
  bars: { pattern: "bars", rows: 5000, defaultRows: 300 },
  "four-features": { pattern: "four-features", rows: 60000, defaultRows: 6000, planted: true },
  "mnist-12": { images: "mnist-12", width: 12, rows: 60000, defaultRows: 2000, labelled: true },
  "mnist-28": { images: "mnist-28", width: 28, rows: 10000, defaultRows: 1000, labelled: true },
  "mnist-279": { images: "mnist-28", width: 28, only: [2, 7, 9], rows: 3000, defaultRows: 200, labelled: true },
  fashion: { images: "fashion", width: 28, rows: 60000, defaultRows: 1000, labelled: true },
  "single-cells": { table: "single-cells", rows: 700, defaultRows: 700, labelled: true },
  zoo: { table: "zoo", rows: 101, defaultRows: 101, labelled: true },
  "house-votes": { table: "house-votes", rows: 435, defaultRows: 435, labelled: true },
  "les-miserables": { table: "les-miserables", rows: 77, defaultRows: 77 },
  "big-five": {
    fitted: "big-five",
    address: "https://openpsychometrics.org/_rawdata/",
    rows: 20000,
    defaultRows: 9000,
  },
  cancer: {
    fitted: "cancer",
    address: "https://github.com/cbg-ethz/pancancer-clustering",
    rows: 20000,
    defaultRows: 8200,
  },
} satisfies Record<string, Entry>;

export type DatasetName = keyof typeof entries | "own";

export const catalogue: Record<string, Entry> = entries;

export const entryOf = ({ dataset, own }: { dataset: DatasetName; own?: OwnData }): Entry =>
  own
    ? { own, rows: own.rows, defaultRows: firstRowCount(own), labelled: own.labelled }
    : (catalogue[dataset] ?? entries.digits);

export const datasetNames: Record<DatasetName, string> = {
  digits: "Calculator digits",
  bars: "Random bars",
  "four-features": "Four features",
  "mnist-12": "MNIST 12×12",
  "mnist-28": "MNIST 28×28",
  "mnist-279": "MNIST 2, 7 and 9",
  fashion: "Fashion-MNIST",
  "single-cells": "Blood cells",
  zoo: "Zoo animals",
  "house-votes": "House votes",
  "les-miserables": "Les Misérables",
  "big-five": "Big Five",
  cancer: "Cancer mutations",
  own: "Your data…",
};
