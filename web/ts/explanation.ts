import type { LayerVariable } from "../pkg/core.js";

/** A variable of a model. Everything counts from 0. */
export type Variable = LayerVariable & {
  /** For a Hamming Machine. In an upper layer, the columns are the bits beneath. */
  layer?: number;
};
