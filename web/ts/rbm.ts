import type { RbmLikelihood, RbmStep } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import type { RbmSettings } from "../pkg/settings.js";
import { type Dataset, type Generated, rawDataset, readGenerated } from "./dataset.js";
import { created, Model, onRows } from "./model.js";
import type { Gate } from "./pauses.js";
import type { StepOptions } from "./stepping.js";

/**
 * A restricted Boltzmann machine. Its reconstruction of an observed cell is the clamped one: p(x = 1) at the
 * row's most likely hidden state.
 */
export class Rbm extends Model<core.Rbm, RbmSettings, RbmStep> {
  constructor(data: Dataset, options: Partial<RbmSettings> = {}) {
    super(options instanceof core.Rbm ? options : new core.Rbm(rawDataset(data), options), data);
  }

  /** The same as the constructor, in the form that every model has. */
  static create(data: Dataset, settings: Partial<RbmSettings> = {}, options: StepOptions = {}): Promise<Rbm> {
    return created(Rbm, data, options, (rows) => new core.Rbm(rows, settings));
  }

  /** @internal */
  protected advance(raw: core.Rbm, gate: Gate): RbmStep | Promise<RbmStep> {
    return raw.hasLongSteps() ? raw.stepWithPauses(gate) : raw.step();
  }

  /** Adds hidden units, keeping what has been learned. The count of epochs at this size starts again, so a finished fit carries on. */
  addFeatures(count = 1): Promise<void> {
    return this.enqueue((raw) => raw.addFeatures(count));
  }

  /** Features × columns. */
  weights(): Float32Array {
    return this.raw.weights();
  }

  /** The bias of each column. */
  bias(): Float32Array {
    return this.raw.bias();
  }

  hiddenBias(): Float32Array {
    return this.raw.hiddenBias();
  }

  /** The visible units of the latest negative phase, chains × columns. */
  chains(): Float32Array {
    return this.raw.chains();
  }

  /** As `inferMeans`, but quicker if cells are missing, since it fills them in by mean field and does not sum them out. */
  override infer(data: Dataset): Promise<Float32Array> {
    return this.enqueue((raw) => raw.infer(rawDataset(data)));
  }

  /** The likelihood of some rows: by default, the training rows. */
  likelihood(data?: Dataset, options: StepOptions = {}): Promise<RbmLikelihood> {
    return this.read(data, options, (raw, rows, gate) => raw.likelihood(rows, gate));
  }

  /** The mean of log Z + log p(s) over the rows' most likely hidden states. Compare it between data sets. */
  stateWeight(data?: Dataset): Promise<number> {
    return this.enqueue((raw) => onRows(raw, data, (rows) => raw.stateWeight(rows)));
  }

  /** Takes block Gibbs steps from the given rows. The fit is not disturbed. */
  gibbs(data: Dataset, steps = 1, seed = 1): Generated {
    return readGenerated(this.raw.gibbs(rawDataset(data), steps, seed));
  }
}
