import * as core from "../pkg/core.js";
import type { HfmSettings } from "../pkg/settings.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { Model } from "./model.js";
import { floats } from "./runtime.js";

/** What a step of EM did. Likelihoods are in nats per row. */
export interface HfmStep {
  /** The phase just carried out. */
  phase: "start" | "grow" | "m-step" | "e-step" | "relabel" | "done";
  done: boolean;
  /** How many steps have been taken. */
  step: number;
  /** The number of features so far. */
  features: number;
  /** Whether EM has converged at this number of features. */
  converged: boolean;
  /** The rows that changed state or, after relabelling, the moves made. */
  changed: number;
  /** The mean of log p(x, s) at the rows' current states. */
  joint: number;
  /** The term of the Gaussian prior on the weights, without its constant. */
  penalty: number;
  /** `joint + penalty`. It never falls while the number of features stays the same. */
  objective: number;
  /** Whether the E-step tries every state, rather than searching. */
  exact: boolean;
}

/** How well a model describes some rows, in nats per row. */
export interface Likelihood {
  /** The mean of log p(x, s) at each row's best state. */
  joint: number;
  /** The mean of log p(x), summed over states. */
  marginal: number;
  /** False when states were searched for. Both figures are then lower bounds. */
  exact: boolean;
}

/** Where the latest likelihood batch ran, and why. */
export interface BackendStatus {
  backend: "cpu" | "gpu";
  reason:
    | "no-batch-yet"
    | "chosen"
    | "large-batch"
    | "small-batch"
    | "no-shader"
    | "no-adapter"
    | "software-adapter"
    | "self-check-failed"
    | "device-lost";
  /** The same, as a sentence. */
  message: string;
  /** How many batches a GPU has computed. A run replays exactly only if there are none. */
  gpuBatches: number;
}

export interface HfmOptions extends Partial<HfmSettings> {
  /** Parameters to start from: one bias a column, and weights of features × columns. */
  start?: { bias: ArrayLike<number>; weights: ArrayLike<number> };
}

function create(data: core.Dataset, options: HfmOptions): core.Hfm {
  if (!options?.start) return new core.Hfm(data, options);
  const { start, ...settings } = options;
  return core.Hfm.fromParameters(data, floats("bias", start.bias), floats("weights", start.weights), settings);
}

/** Xie and Marsili's Hierarchical Feature Model, fitted by hard EM one feature at a time. */
export class Hfm extends Model<core.Hfm, HfmSettings, HfmStep> {
  #backend: BackendStatus = this.raw.backend();

  constructor(data: Dataset, options: HfmOptions = {}) {
    super(create(rawDataset(data), options), data);
  }

  /** @internal The core lends its engine to a running job, so its status is read between jobs. */
  protected override enqueue<T>(job: (raw: core.Hfm) => T | Promise<T>): Promise<T> {
    return super.enqueue(async (raw) => {
      const result = await job(raw);
      this.#backend = raw.backend();
      return result;
    });
  }

  /** Where the latest likelihood batch ran, and why. */
  get backend(): BackendStatus {
    return { ...this.#backend };
  }

  /** The weights of the features grown so far, features × columns. */
  weights(): Float32Array {
    return this.raw.weights();
  }

  /** The bias of each column. */
  bias(): Float32Array {
    return this.raw.bias();
  }

  /** The best state of each new row, rows × features. */
  infer(data: Dataset): Promise<Float32Array> {
    return this.enqueue((raw) => raw.infer(rawDataset(data)));
  }

  /** The joint and marginal likelihood of some rows: by default, the training rows. */
  likelihood(data?: Dataset): Promise<Likelihood> {
    return this.enqueue((raw) => {
      if (data !== undefined) return raw.likelihood(rawDataset(data));
      const training = raw.data();
      return raw.likelihood(training).finally(() => training.free());
    });
  }
}
