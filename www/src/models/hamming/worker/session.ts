// Fits a Hamming Machine, a phase or a single bit at a time, and records its errors.
import { type BitStep, Hamming, type RowRange, type Variable } from "hidden-bits";
import { type Matrix, matrix } from "../../../protocol/matrix.ts";
import type { RunPoint } from "../../../protocol/run.ts";
import { hasColumnNoise, modelOptions, settingOf } from "../../../protocol/settings.ts";
import type { LayerShape } from "../../../protocol/snapshot.ts";
import type { PhaseTarget } from "../../../session/inspection.ts";
import { type Details, Session } from "../../../session/session.ts";
import { firstRows, type Source, useAndFree } from "../../../session/source.ts";
import { CHANGED_BY, type HammingCurve, type HammingExtra, type UpperLayer } from "../protocol.ts";

/** The error against the clean data is taken over at most this many cells, from the first rows. */
const MAX_SCORED_CELLS = 200_000;
/**
 * The cost of scoring the posterior mean grows with the number of samples. So it is scored again only when that
 * number has grown by this factor.
 */
const RESCORING_GROWTH = 1.2;

const isScored = (samples: number) =>
  Math.floor(Math.log(samples) / Math.log(RESCORING_GROWTH)) !==
  Math.floor(Math.log(samples - 1) / Math.log(RESCORING_GROWTH));

function variableOf({ phase, index, code: feature, layer }: BitStep): Variable {
  return phase === "latents"
    ? { kind: "bit", row: index, feature, layer }
    : { kind: "weight", feature, column: index, layer };
}

export class HammingSession extends Session<Hamming, HammingExtra> {
  static override readonly needsBits = true;

  readonly xAxes: Record<HammingCurve, string> = { dataError: "step", cleanError: "step" };
  /** The clean rows that the reconstruction is scored against. */
  readonly #scored = firstRows(this.source.clean, Math.floor(MAX_SCORED_CELLS / this.model.columns));
  readonly #noisyError = useAndFree(firstRows(this.source.data, this.#scored.rows), (noisy) =>
    this.#scored.errorRate(noisy.values()),
  );
  /** Unlike `codes`, this setting cannot change during a run, so it is read from the core only once. */
  readonly #upperCodes = this.model.settings.upperCodes;
  #bit: BitStep | undefined;

  constructor(point: RunPoint, source: Source) {
    super(point, source, (data, settings) => new Hamming(data, modelOptions(settings)));
  }

  get #restoredError(): number {
    return this.series.cleanError?.at(-1)?.[1] ?? 0;
  }

  features(): Float32Array {
    return this.model.codes();
  }

  override bars(): Float32Array {
    return this.model.meanCodes();
  }

  override meanFeatures(): Float32Array {
    return this.model.meanCodes();
  }

  /** Posterior means. The data says nothing of the hit rate of a column that no code has, so that is left missing. */
  override noiseRates(): Float32Array {
    const { background = [], hit = [] } = this.model.meanNoiseRates() ?? {};
    const inCodes = new Set<number>();
    for (const [at, entry] of this.model.meanCodes().entries()) if (entry > 0.5) inCodes.add(at % this.model.columns);
    return Float32Array.from([...background, ...hit.map((rate, column) => (inCodes.has(column) ? rate : Number.NaN))]);
  }

  /** Until there are samples, a missing cell is guessed by summing over its row's states. So wider layers are scored less often. */
  get #stepsBetweenScores(): number {
    return this.source.data.missingCells === 0
      ? 1
      : Math.min(Math.ceil(2 ** (settingOf(this.settings, "codes") - 7)), 32);
  }

  async record(): Promise<void> {
    const { step, stage, phase, samples, error, done } = this.status;
    if (this.marks.at(-1)?.name !== stage) this.marks.push({ x: Math.max(step - 1, 0), name: stage });
    const isTime = samples === 0 ? step % this.#stepsBetweenScores === 0 : phase === "lambda" && isScored(samples);
    const due = isTime || done || !this.series.cleanError;
    const restored = due && this.model.reconstruction({ end: this.#scored.rows });
    this.plot("dataError", step, error);
    this.plot("cleanError", step, restored ? this.#scored.errorRate(restored) : this.#restoredError);
  }

  override step(): Promise<void> {
    this.#bit = undefined;
    this.focusRow = undefined;
    return super.step();
  }

  override async stepBit(): Promise<void> {
    this.#bit = (await this.model.stepBit()) ?? undefined;
    this.focusRow = this.#bit?.phase === "latents" ? this.#bit.index : undefined;
    const status = this.model.status();
    if (status.step > this.status.step) return this.afterStep(status);
    this.status = status;
    this.bits++;
  }

  protected phaseTarget(): PhaseTarget {
    const { phase, layer } = this.status;
    return { kind: CHANGED_BY[phase] ?? "cell", layer: phase === "lambda" ? 0 : layer };
  }

  /** Only the layers that have been switched on so far are counted. */
  protected override upperShapes(codes: number): LayerShape[] {
    return this.#upperCodes
      .slice(0, this.status.layers - 1)
      .map((features, index) => ({ features, columns: this.#upperCodes[index - 1] ?? codes }));
  }

  #upperLayer(layer: number, shape: LayerShape, rows: RowRange): UpperLayer {
    const { model } = this;
    const errorFrom = (layer: number) =>
      useAndFree(this.source.data.slice(rows.start, rows.end), (shown) =>
        shown.errorRate(model.reconstruction({ ...rows, layer })),
      );
    return {
      errors: { own: errorFrom(layer), first: errorFrom(0) },
      latents: matrix(model.latents({ ...rows, layer }), shape.features),
      codes: matrix(model.codes({ layer }), shape.columns),
      pictures: matrix(model.codePictures({ layer }), model.columns),
      reconstruction: matrix(model.reconstruction({ ...rows, layer }), model.columns),
      lambda: model.lambdas()[layer] ?? 0,
    };
  }

  protected details(features: Matrix, rows: RowRange): Details<HammingExtra> {
    const { truth } = this.source;
    return {
      extra: {
        upperLayers: this.upperShapes(features.rows).map((shape, index) => this.#upperLayer(index + 1, shape, rows)),
        noiseRates: hasColumnNoise(this.settings) ? matrix(this.noiseRates(), features.columns) : undefined,
        swapRates: [...this.model.swapRates()],
        bit: this.#bit,
      },
      plannedFeatures: features.rows,
      truth: truth && { features: matrix(truth, features.columns) },
      errors: { noisy: this.#noisyError, restored: this.#restoredError },
      redrawn: this.#bit && variableOf(this.#bit),
      backend: this.model.backend?.message,
    };
  }

  override free(): void {
    this.#scored.free();
    super.free();
  }
}
