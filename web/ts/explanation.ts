/** A variable of a model. Everything counts from 0. */
export type Variable = (
  | { kind: "cell"; row: number; column: number }
  | { kind: "weight"; feature: number; column: number }
  | { kind: "bit"; row: number; feature: number }
) & {
  /** For a Hamming Machine. In an upper layer, the columns are the bits beneath. */
  layer?: number;
};

/** What a term stands for. */
export type Part =
  | { of: "bias" | "field" | "observed" | "prior" | "above" | "ridge" }
  | { of: "feature"; feature: number }
  | { of: "cell"; column: number; lit: boolean }
  | { of: "cells"; lit: boolean }
  | { of: "state"; features: number[] }
  | { of: "particle"; index: number; own: boolean }
  | { of: "value"; value: number };

export interface Term {
  part: Part;
  /** The factor multiplies, in turn: a, σ(a), log σ(a) − log σ(b), log(a / (1 − a)), or eᵃ. */
  form: "product" | "chance" | "log-ratio" | "log-odds" | "exponential";
  factor: number;
  a: number;
  b: number;
  value: number;
}

export interface Sum {
  quantity: "field" | "cover" | "log-odds" | "for-plus" | "for-minus" | "normaliser" | "slope" | "update";
  terms: Term[];
  total: number;
  /** σ(total), for log-odds. */
  chance: number | null;
}

/** A variable's value, and the sums behind it in the order in which they are worked out. */
export interface Explanation {
  /** For a cell, its value in the data, or null if it is missing. */
  value: number | null;
  sums: Sum[];
}
