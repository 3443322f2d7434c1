// A session is one model being fitted to one data set, with the curves recorded along the way.
// Each model has a subclass, in models/<name>/worker/session.ts.
import { Dataset, describeSaved, load, type RowRange } from "hidden-bits";
import { linkTo } from "../protocol/link.ts";
import { type Matrix, matrix } from "../protocol/matrix.ts";
import type { AnyModel } from "../protocol/models.ts";
import { type Edit, type Position, type Run, type RunPoint, settingsAt } from "../protocol/run.ts";
import { type RunSettings, settingOf, type Value } from "../protocol/settings.ts";
import type { LayerShape, Point, Snapshot, View } from "../protocol/snapshot.ts";
import { inspect, type PhaseTarget } from "./inspection.ts";
import { type Note, readNote } from "./note.ts";
import type { Extension } from "./plateau.ts";
import { nameOfRow, type Source, useAndFree } from "./source.ts";
import { TimeLeft } from "./time-left.ts";

/** A curve is thinned to about this many points on its way to the page. */
const MAX_POINTS = 1500;

function thinned(points: Point[]): Point[] {
  const stride = Math.ceil(points.length / MAX_POINTS);
  return points.filter((_, index) => index % stride === 0 || index === points.length - 1);
}

/** The part of a snapshot that a subclass supplies. */
export type Details<Extra> = { extra: Extra } & Pick<
  Snapshot,
  | "plannedFeatures"
  | "heldOutRows"
  | "hasEstimates"
  | "truth"
  | "generated"
  | "errors"
  | "redrawn"
  | "backend"
  | "usedGpu"
>;

export interface SessionClass {
  new (point: RunPoint, source: Source): Session;
  /** Whether the model needs cells that are 0 or 1, and cannot take fractions. */
  readonly needsBits: boolean;
}

export abstract class Session<Model extends AnyModel = AnyModel, Extra = unknown> {
  static readonly needsBits: boolean = false;

  readonly model: Model;
  readonly source: Source;
  readonly timeLeft = new TimeLeft();
  readonly series: Note["series"];
  /** For each curve that `record` plots, what its x axis counts. It heads the first column of an export. */
  abstract readonly xAxes: Record<string, string>;
  /** The report of the latest step. */
  protected status: ReturnType<Model["status"]>;
  protected readonly marks: Note["marks"];
  /** A snapshot shows the dozen or so rows among which this one falls, whichever the page asks for. */
  protected focusRow: number | undefined;
  /** How many single bits have been redrawn since the latest whole step. */
  protected bits: number;
  #run: Run;

  /** `make` is called only if the point has no saved model to carry on from. */
  constructor({ run, saved }: RunPoint, source: Source, make: (data: Dataset, settings: RunSettings) => Model) {
    const note = saved && readNote(describeSaved(saved).note);
    this.model = saved ? (load(saved, source.data) as Model) : make(source.data, run.settings);
    this.status = this.model.status() as typeof this.status;
    this.source = source;
    this.series = note?.series ?? {};
    this.marks = note?.marks ?? [];
    this.bits = note?.bits ?? 0;
    this.#run = run;
  }

  get run(): Run {
    return this.#run;
  }

  /** The settings as they are now, with the run's edits so far applied. */
  get settings(): RunSettings {
    return settingsAt(this.#run, this.status.step);
  }

  get position(): Position {
    return { step: this.status.step, bits: this.bits };
  }

  get done(): boolean {
    return this.status.done;
  }

  /** The learned features, features × columns. */
  abstract features(): Float32Array;

  /** The features as they are drawn for a table, and as `Stability` gives intervals for them. */
  bars(): Float32Array {
    return this.features();
  }

  /** The features to export. A model that samples gives their posterior means. */
  meanFeatures(): Float32Array {
    return this.features();
  }

  /** A sentence on how far the likelihoods can be trusted, if they are not exact. */
  async accuracy(): Promise<string | undefined> {
    return undefined;
  }

  /** If the fit has a set length and is still improving at its end, how to double that length. */
  protected extension(): Extension | undefined {
    return undefined;
  }

  /** The bias of each column, if the model has one. */
  bias(): Float32Array {
    return new Float32Array();
  }

  /** Each column's background rate and then each one's hit rate, if the model has them. */
  noiseRates(): Float32Array {
    return new Float32Array();
  }

  /** Adds the current state to the curves. It is called at the start and after every step. */
  abstract record(): Promise<void>;

  /** What the latest phase changed, so that the inspector can follow a run in slow motion. */
  protected abstract phaseTarget(): PhaseTarget;

  protected abstract details(features: Matrix, rows: Required<RowRange>, view: View): Details<Extra>;

  /** The sizes of any layers above the first, given how many features the first has. */
  protected upperShapes(_features: number): LayerShape[] {
    return [];
  }

  /** Adds a point to a curve. It replaces the last point if that has the same x. */
  protected plot(name: keyof this["xAxes"] & string, x: number, y: number): void {
    const points = this.series[name] ?? [];
    this.series[name] = points;
    if (points.at(-1)?.[0] === x) points.pop();
    points.push([x, y]);
  }

  /** Changes some of the model's settings. The core checks their names and values, and throws if it cannot. */
  protected async update(change: Record<string, Value>): Promise<void> {
    const before = this.model.progress;
    await this.model.update(change);
    this.timeLeft.rescale(this.model.progress / before);
    this.status = this.model.status() as typeof this.status;
  }

  /** Records a step that has just ended. During a replay, it also makes any edits that were made at this step. */
  protected async afterStep(status: typeof this.status): Promise<void> {
    this.status = status;
    this.bits = 0;
    await this.record();
    for (const { step, name, value } of this.#run.edits) if (step === status.step) await this.update({ [name]: value });
    const extension = this.done && settingOf(this.settings, "untilPlateau") && this.extension();
    if (extension && !extension.isTooLong) await this.update(extension.settings);
  }

  async step(): Promise<void> {
    const [began, before] = [performance.now(), this.model.progress];
    const status = (await this.model.step()) as typeof this.status;
    const gain = this.model.progress - before;
    await this.afterStep(status);
    this.timeLeft.add(performance.now() - began, gain);
  }

  /** Redraws one bit. A model that has no such thing takes a whole step. */
  stepBit(): Promise<void> {
    return this.step();
  }

  /** Changes a setting from this step on. If the run has been rewound, its edits at later steps are dropped. */
  async edit({ name, value }: Omit<Edit, "step">): Promise<void> {
    if (this.bits > 0) await this.step();
    await this.update({ [name]: value });
    const { step } = this.status;
    const edits = [...this.#run.edits.filter((edit) => edit.step <= step), { step, name, value }];
    this.#run = { ...this.#run, edits };
  }

  compareWith(versus: RunSettings["versus"]): void {
    this.#run = { ...this.#run, settings: { ...this.#run.settings, versus } };
  }

  save(versusStep?: number): RunPoint {
    const { series, marks, bits, position } = this;
    const run = this.#run;
    const note: Note = { version: 1, link: linkTo(run, { ...position, versusStep }), bits, series, marks };
    return { run, ...position, saved: this.model.save({ note: JSON.stringify(note) }) };
  }

  async #restore(sketch: Float32Array | undefined): Promise<Float32Array | undefined> {
    if (sketch?.length !== this.model.columns) return undefined;
    const picture = Dataset.fromArray(sketch, 1, sketch.length);
    return this.model.restore(picture).finally(() => picture.free());
  }

  async snapshot(view: View, furthest: number): Promise<Snapshot> {
    const { data, clean, width, columnNames, ids, labels } = this.source;
    // Pictures that are taller than they are wide take more room, so fewer of them are shown.
    const shown = Math.min(data.rows, width && data.columns / width > width ? 10 : 12);
    const focus = this.focusRow ?? view.row ?? 0;
    const start = Math.min(focus - (focus % shown), data.rows - shown);
    const rows = { start, end: start + shown };
    const pictures = (all: Dataset) =>
      matrix(
        useAndFree(all.slice(start, rows.end), (some) => some.values()),
        data.columns,
      );
    const features = matrix(this.features(), data.columns);
    const details = this.details(features, rows, view);
    const shapes = [{ features: features.rows, columns: features.columns }, ...this.upperShapes(features.rows)];
    const rowLabels = labels?.of.slice(start, rows.end).map((label) => labels.names[label] ?? "");
    return {
      run: this.#run,
      position: this.position,
      furthest,
      left: this.timeLeft.of(this.model.progress),
      status: { model: this.#run.settings.model, ...this.status },
      inspection: inspect(this, shapes, { target: this.phaseTarget(), redrawn: details.redrawn }, view),
      settings: this.settings,
      rows: data.rows,
      hasHeldOutRows: this.source.heldOut !== undefined,
      stillImproving: this.done && this.extension() !== undefined,
      width,
      columnNames,
      rowNames: Array.from({ length: shown }, (_, row) => nameOfRow(this.source, start + row)),
      rowLabels: width || ids ? undefined : rowLabels,
      firstRow: start,
      data: pictures(data),
      clean: pictures(clean),
      latents: { values: this.model.latents(rows), rows: shown, columns: features.rows },
      features,
      bars: width ? undefined : matrix(this.bars(), data.columns),
      reconstruction: matrix(this.model.reconstruction(rows), data.columns),
      restoredSketch: await this.#restore(view.sketch),
      series: Object.fromEntries(Object.entries(this.series).map(([name, points = []]) => [name, thinned(points)])),
      marks: this.marks,
      ...details,
    };
  }

  /** The source is not freed here, because a rewind makes a new session on the same source. */
  free(): void {
    this.model.free();
  }
}
