import type { SavedDescription } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import { type AnyModel, wrapped } from "./any-model.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { wrongType } from "./errors.js";
import { requireCore } from "./runtime.js";

function savedBytes(bytes: Uint8Array): Uint8Array {
  requireCore();
  if (!(bytes instanceof Uint8Array)) throw wrongType("Give the bytes that save() returned, as a Uint8Array.");
  core.reserve(2 * bytes.length);
  return bytes;
}

/** Reads a saved model's header, for which its data set is not needed. */
export function describeSaved(bytes: Uint8Array): SavedDescription {
  return core.describeSaved(savedBytes(bytes));
}

/**
 * Loads what a model's `save()` returned, to carry on bit for bit. `data` must be the data set that
 * it was fitted to. A damaged file or other data is refused.
 */
export function load(bytes: Uint8Array, data: Dataset): AnyModel {
  return wrapped(core.load(savedBytes(bytes), rawDataset(data)), data);
}
