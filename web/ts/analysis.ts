import type { Convergence } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import { known } from "./arguments.js";
import { outOfRange } from "./errors.js";
import { floats, requireCore } from "./runtime.js";

/** The cosine between each row of `first` and each row of `second`, as a row-major matrix. */
export function cosines(first: ArrayLike<number>, second: ArrayLike<number>, columns: number): Float32Array {
  requireCore();
  return core.cosines(floats("first", first), floats("second", second), columns);
}

/** One minus the cosine between features with the same number, as far as both sets go. With `eitherSign`, a complement counts as the same. */
export function featureDistances(
  first: ArrayLike<number>,
  second: ArrayLike<number>,
  columns: number,
  options: { eitherSign?: boolean } = {},
): Float32Array {
  const { eitherSign = false } = known("featureDistances", options, ["eitherSign"]);
  requireCore();
  return core.featureDistances(floats("first", first), floats("second", second), columns, eitherSign);
}

/** The share of hidden bits that are on in both of two fits to the same rows. */
export function overlap(first: ArrayLike<number>, second: ArrayLike<number>): number {
  requireCore();
  return core.overlap(floats("first", first), floats("second", second));
}

/** The root mean square weight of each feature in each block, features × blocks. `blocks` numbers each column's, from 0. */
export function blockWeights(weights: ArrayLike<number>, blocks: ArrayLike<number>): Float32Array {
  requireCore();
  return core.blockWeights(floats("weights", weights), Float64Array.from(blocks));
}

/** The mutual information, in bits, between each hidden bit and the rows' labels, which count from 0. */
export function labelInformation(
  latents: ArrayLike<number>,
  features: number,
  labels: ArrayLike<number>,
): Float64Array {
  requireCore();
  return core.labelInformation(floats("latents", latents), features, Float64Array.from(labels));
}

/** The chance that a point's nearest other point has its label. */
export function neighbourAgreement(points: ArrayLike<number>, dimensions: number, labels: ArrayLike<number>): number {
  requireCore();
  return core.neighbourAgreement(floats("points", points), dimensions, Float64Array.from(labels));
}

/** Whether some equally long traces of one quantity, one for each chain, agree. */
export function convergence(traces: ArrayLike<number>[]): Convergence {
  requireCore();
  if (traces.some((trace) => trace.length !== traces[0]?.length)) {
    throw outOfRange("The traces differ in length. Give each chain the same number of samples.");
  }
  return core.convergence(Float64Array.from(traces.flatMap((trace) => Array.from(trace))), traces.length);
}

/** The eigenvalues of a symmetric matrix of up to 1,024 columns, largest first, and their unit eigenvectors as rows. */
export function spectrum(matrix: ArrayLike<number>, size: number): { values: Float32Array; vectors: Float32Array } {
  requireCore();
  const [values, vectors] = core.spectrum(floats("matrix", matrix), size) as [Float32Array, Float32Array];
  return { values, vectors };
}
