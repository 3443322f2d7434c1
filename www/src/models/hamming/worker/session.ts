import { type BitStep, Hamming, type RowRange } from "hidden-bits";
import type { RunPoint } from "../../../protocol/run.ts";
import { modelOptions } from "../../../protocol/settings.ts";
import type { UpperLayer } from "../../../protocol/snapshot.ts";
import { type Details, matrix, Session } from "../../../session/session.ts";
import { firstRows, type Source, useAndFree } from "../../../session/source.ts";

/** The error against the clean data is taken over at most this many cells, from the first rows. */
const MOST_SCORED_CELLS = 200_000;
/** Scoring a mean costs as much as it has samples, so it waits for this many times as many. */
const RESCORING_GROWTH = 1.2;

const isScored = (samples: number) =>
  Math.floor(Math.log(samples) / Math.log(RESCORING_GROWTH)) !==
  Math.floor(Math.log(samples - 1) / Math.log(RESCORING_GROWTH));

export class HammingSession extends Session<Hamming> {
  readonly #scored = firstRows(this.source.clean, Math.floor(MOST_SCORED_CELLS / this.model.columns));
  readonly #noisyError = useAndFree(firstRows(this.source.data, this.#scored.rows), (noisy) =>
    this.#scored.errorRate(noisy.values()),
  );
  #bit: BitStep | undefined;

  constructor(point: RunPoint, source: Source) {
    super(point, source, (data, settings) => new Hamming(data, modelOptions(settings)));
  }

  get #restoredError(): number {
    return this.series.cleanError?.at(-1)?.[1] ?? 0;
  }

  async record(): Promise<void> {
    const { step, stage, phase, samples, error, done } = this.status;
    if (this.marks.at(-1)?.name !== stage) this.marks.push({ x: Math.max(step - 1, 0), name: stage });
    const due = samples === 0 || done || !this.series.cleanError || (phase === "lambda" && isScored(samples));
    const restored = due && this.model.reconstruction({ end: this.#scored.rows });
    this.plot("dataError", step, error);
    this.plot("cleanError", step, restored ? this.#scored.errorRate(restored) : this.#restoredError);
  }

  override step(): Promise<void> {
    this.#bit = undefined;
    this.focusRow = 0;
    return super.step();
  }

  override async stepBit(): Promise<void> {
    this.#bit = (await this.model.stepBit()) ?? undefined;
    this.focusRow = this.#bit?.phase === "latents" ? this.#bit.index : 0;
    const status = this.model.status();
    if (status.step > this.status.step) return this.afterStep(status);
    this.status = status;
    this.bits++;
  }

  #upperLayer(layer: number, rows: RowRange): UpperLayer {
    const { model } = this;
    const [beneath = 0, width = 0] = [model.settings.codes, ...model.settings.upperCodes].slice(layer - 1);
    const errorFrom = (layer: number) =>
      useAndFree(this.source.data.slice(rows.start, rows.end), (shown) =>
        shown.errorRate(model.reconstruction({ ...rows, layer })),
      );
    return {
      errors: { own: errorFrom(layer), first: errorFrom(0) },
      latents: matrix(model.latents({ ...rows, layer }), width),
      codes: matrix(model.codes({ layer }), beneath),
      pictures: matrix(model.codePictures({ layer }), model.columns),
      reconstruction: matrix(model.reconstruction({ ...rows, layer }), model.columns),
      lambda: model.lambdas()[layer] ?? 0,
    };
  }

  protected details(rows: RowRange): Details {
    const [{ status }, { columns }, { truth }] = [this, this.model, this.source];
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
      backend: this.model.backend?.message,
    };
  }

  override free(): void {
    this.#scored.free();
    super.free();
  }
}
