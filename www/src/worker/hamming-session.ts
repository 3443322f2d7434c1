import { type BitStep, Hamming, type RowRange } from "hidden-bits";
import { modelOptions } from "../run/settings.ts";
import type { UpperLayer } from "../run/snapshot.ts";
import { once } from "./data.ts";
import { type Details, matrix, Session } from "./session.ts";

/** The error against the clean data is taken over at most this many cells, from the first rows. */
const MOST_SCORED_CELLS = 200_000;

export class HammingSession extends Session {
  readonly model = new Hamming(this.source.data, modelOptions(this.settings));
  readonly #scoredRows = Math.min(this.model.rows, Math.floor(MOST_SCORED_CELLS / this.model.columns));
  readonly #noisyError = once(this.source.data.slice(0, this.#scoredRows), (noisy) => this.#errorOf(noisy.values()));
  #restoredError = 0;
  #scoredSamples = 0;
  #bit: BitStep | undefined;

  #errorOf(prediction: Float32Array): number {
    return once(this.source.clean.slice(0, this.#scoredRows), (clean) => clean.errorRate(prediction));
  }

  async record(): Promise<void> {
    const { step, stage, samples, error } = this.model.status();
    if (this.marks.at(-1)?.name !== stage) this.marks.push({ x: Math.max(step - 1, 0), name: stage });
    // Once there are samples, the reconstruction changes only when another is kept.
    if (samples === 0 || samples !== this.#scoredSamples) {
      this.#restoredError = this.#errorOf(this.model.reconstruction({ end: this.#scoredRows }));
      this.#scoredSamples = samples;
    }
    this.plot("dataError", step, error);
    this.plot("cleanError", step, this.#restoredError);
  }

  override step(): Promise<void> {
    this.#bit = undefined;
    this.focusRow = 0;
    return super.step();
  }

  override async stepBit(): Promise<void> {
    this.#bit = (await this.model.stepBit()) ?? undefined;
    this.focusRow = this.#bit?.phase === "latents" ? this.#bit.index : 0;
    this.done = this.model.status().done;
    await this.record();
  }

  #upperLayer(layer: number, rows: RowRange): UpperLayer {
    const { model } = this;
    const [beneath = 0, width = 0] = [model.settings.codes, ...model.settings.upperCodes].slice(layer - 1);
    return {
      latents: matrix(model.latents({ ...rows, layer }), width),
      codes: matrix(model.codes({ layer }), beneath),
      pictures: matrix(model.codePictures({ layer }), model.columns),
      reconstruction: matrix(model.reconstruction({ ...rows, layer }), model.columns),
      lambda: model.lambdas()[layer] ?? 0,
    };
  }

  protected details(rows: RowRange): Details {
    const status = this.model.status();
    const { columns } = this.model;
    const { truth } = this.source;
    const features = matrix(this.model.codes(), columns);
    return {
      status: { model: "hamming", ...status },
      upperLayers: Array.from({ length: status.layers - 1 }, (_, index) => this.#upperLayer(index + 1, rows)),
      swapRates: [...this.model.swapRates()],
      features,
      plannedFeatures: features.rows,
      truth: truth && { features: matrix(truth, columns) },
      errors: { noisy: this.#noisyError, restored: this.#restoredError },
      bit: this.#bit,
    };
  }
}
