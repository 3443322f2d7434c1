import * as core from "../pkg/core.js";
import { floats, requireCore } from "./runtime.js";

/** The cosine between each row of `first` and each row of `second`, as a row-major matrix. */
export function cosines(first: ArrayLike<number>, second: ArrayLike<number>, columns: number): Float32Array {
  requireCore();
  return core.cosines(floats("first", first), floats("second", second), columns);
}
