import * as core from "../pkg/core.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { Hamming } from "./hamming.js";
import { Hfm } from "./hfm.js";
import { Rbm } from "./rbm.js";

/**
 * Loads what a model's `save()` returned, to carry on bit for bit. `data` must be the data set that
 * it was fitted to. A damaged file or other data is refused.
 */
export function load(bytes: Uint8Array, data: Dataset): Hamming | Hfm | Rbm {
  if (!(bytes instanceof Uint8Array)) throw new TypeError("Give the bytes that save() returned, as a Uint8Array.");
  const raw = core.load(bytes, rawDataset(data));
  // Each constructor adopts a model of the core that it is given in place of options.
  const Wrapper = raw instanceof core.Hfm ? Hfm : raw instanceof core.Rbm ? Rbm : Hamming;
  return new Wrapper(data, raw);
}
