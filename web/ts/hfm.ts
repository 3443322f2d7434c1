import type { BackendStatus, HfmStep, Likelihood, Occupancy, Tightness } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { HfmSettings } from "../pkg/settings.js";
import { type Dataset, rawDataset } from "./dataset.js";
import { wrongType } from "./errors.js";
import { crewOf, type Helper } from "./helpers.js";
import { borrowing, created, Model, onRows } from "./model.js";
import type { Gate } from "./pauses.js";
import { consume, floats } from "./runtime.js";
import type { StepOptions } from "./stepping.js";

export interface HfmOptions extends Partial<HfmSettings> {
  /** Parameters to start from: one bias a column, and weights of features × columns. */
  start?: { bias: ArrayLike<number>; weights: ArrayLike<number> };
}

function create(data: core.Dataset, options: HfmOptions): core.Hfm {
  if (options instanceof core.Hfm) return options;
  if (!options?.start) return new core.Hfm(data, options);
  const { start, ...settings } = options;
  return core.Hfm.fromParameters(data, floats("bias", start.bias), floats("weights", start.weights), settings);
}

/** Xie and Marsili's Hierarchical Feature Model, fitted by EM. */
export class Hfm extends Model<core.Hfm, HfmSettings, HfmStep> {
  /**
   * Other cores, which each take a part of every large E-step, M-step and likelihood. The run is the same to the last
   * bit with any number of them. If one fails, is silent or gives a damaged reply, its part is done here.
   */
  helpers: readonly Helper[] = [];
  #backend: BackendStatus = this.raw.backend();

  constructor(data: Dataset, options: HfmOptions = {}) {
    super(create(rawDataset(data), options), data);
  }

  /** The same as the constructor, whose search for states can be long if there is a `start`, but it lets other things run. */
  static async create(data: Dataset, { start, ...settings }: HfmOptions = {}, options: StepOptions = {}): Promise<Hfm> {
    const [bias, weights] = start ? [floats("bias", start.bias), floats("weights", start.weights)] : [];
    return created(Hfm, data, options, (rows, gate) => core.Hfm.start(rows.shared(), bias, weights, settings, gate));
  }

  /** @internal */
  protected advance(raw: core.Hfm, gate: Gate): Promise<HfmStep> {
    return raw.step(gate, crewOf(this.helpers, gate));
  }

  /** @internal The core's engine is in use while a job runs, so its status is read after each job. */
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

  /** The prior probability that each bit is on: its learned rate, or its mean under the paper's prior. */
  rates(): Float64Array {
    return this.raw.rates();
  }

  /** The precision of the Gaussian prior on each feature's weights. It is `ridge`, unless Monte Carlo EM has learned it. */
  ridges(): Float64Array {
    return this.raw.ridges();
  }

  /** The most probable state of each new row, as zeros and ones, rows × features. */
  override infer(data: Dataset): Promise<Float32Array> {
    return this.enqueue((raw) => borrowing(rawDataset(data).shared(), (rows) => raw.infer(rows)));
  }

  /** How far the search in `likelihood` falls short, on up to 100 of the rows. Gives nothing if it is exact. */
  tightness(data?: Dataset): Promise<Tightness | undefined> {
    return this.enqueue((raw) => onRows(raw, data, (rows) => raw.tightness(rows)));
  }

  /**
   * The joint and marginal likelihood of some rows: by default, the training rows. Where a search for states
   * misses much of the marginal, the rest is estimated by annealed importance sampling, with a `standardError`.
   */
  likelihood(data?: Dataset, options: StepOptions = {}): Promise<Likelihood> {
    return this.read(data, options, (raw, rows, gate) => raw.likelihood(rows, gate, crewOf(this.helpers, gate)));
  }

  /** How the training rows fill the states, against the prior. */
  occupancy(): Occupancy {
    return this.raw.occupancy();
  }

  /**
   * What `other` expects of its own cells, given rows of this model's data: rows × its columns.
   * Both need the same features and g. Beyond 12 features, each row's best state stands in for
   * the sum over states, and `exact` is false.
   */
  translate(data: Dataset, other: Hfm): Promise<{ probabilities: Float32Array; exact: boolean }> {
    return this.enqueue((raw) =>
      consume(raw.translate(rawDataset(data), rawHfm(other)), ({ probabilities, exact }) => ({ probabilities, exact })),
    );
  }

  /** The same, averaged over the training rows with each label: labels × its columns. Labels count from 0. */
  translateLabels(labels: ArrayLike<number>, other: Hfm): Float32Array {
    return this.raw.translateLabels(Float64Array.from(labels), rawHfm(other));
  }
}

function rawHfm(model: Hfm): core.Hfm {
  if (model instanceof Hfm) return model.raw;
  throw wrongType("The other model must be an Hfm.");
}
