// The list of models.
import * as core from "../pkg/core.js";
import type { Dataset } from "./dataset.js";
import { Hamming } from "./hamming.js";
import { Hfm } from "./hfm.js";
import { Mixture } from "./mixture.js";
import { Rbm } from "./rbm.js";

/** An instance of any of the model classes. */
export type AnyModel = Hamming | Hfm | Mixture | Rbm;

/** Wraps a model that the core has made. Each constructor adopts one that it is given in place of options. */
export function wrapped(raw: object, data: Dataset): AnyModel {
  if (raw instanceof core.Hamming) return new Hamming(data, raw);
  const Wrapper = raw instanceof core.Rbm ? Rbm : raw instanceof core.Mixture ? Mixture : Hfm;
  return new Wrapper(data, raw);
}
