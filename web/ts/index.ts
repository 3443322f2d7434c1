export * from "../pkg/settings.js";
export * from "./analysis.js";
export { Dataset, type Generated, type Synthetic } from "./dataset.js";
export * from "./hamming.js";
export * from "./hfm.js";
export type { FitOptions, RowRange } from "./model.js";
export { type InitInput, init, randomSeed } from "./runtime.js";
