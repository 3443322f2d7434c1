// A model on a data set, with the curves recorded along the way.
import { Dataset, describeSaved, type Hamming, type Hfm, load, type Rbm } from "hidden-bits";
import { queryOf } from "../protocol/link.ts";
import { type Edit, type Position, type Run, type RunPoint, settingsAt } from "../protocol/run.ts";
import type { RunSettings } from "../protocol/settings.ts";
import type { Matrix, Point, SeriesName, Snapshot, View } from "../protocol/snapshot.ts";
import { inspect } from "./inspection.ts";
import { type Note, readNote } from "./note.ts";
import { type Source, useAndFree } from "./source.ts";

/** A curve is thinned to about this many points on its way to the page. */
const MOST_POINTS = 1500;

export const matrix = (values: Float32Array, columns: number): Matrix => ({
  values,
  columns,
  rows: columns === 0 ? 0 : values.length / columns,
});

function thinned(points: Point[]): Point[] {
  const stride = Math.ceil(points.length / MOST_POINTS);
  return points.filter((_, index) => index % stride === 0 || index === points.length - 1);
}

/** The part of a snapshot that depends on the model. */
export type Details = Pick<Snapshot, "status" | "features" | "plannedFeatures"> & Partial<Snapshot>;

type AnyModel = Hfm | Hamming | Rbm;

export abstract class Session<Model extends AnyModel = AnyModel> {
  readonly model: Model;
  readonly source: Source;
  readonly series: Note["series"];
  /** The report of the latest step. */
  protected status: ReturnType<Model["status"]>;
  protected readonly marks: Note["marks"];
  /** The shown rows are the page that holds this one. */
  protected focusRow = 0;
  protected bits: number;
  #run: Run;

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

  /** As they are now. */
  get settings(): RunSettings {
    return settingsAt(this.#run, this.status.step);
  }

  get position(): Position {
    return { step: this.status.step, bits: this.bits };
  }

  get done(): boolean {
    return this.status.done;
  }

  /** Adds the current state to the curves. */
  abstract record(): Promise<void>;

  protected abstract details(rows: { start: number; end: number }, view: View): Details;

  protected plot(name: SeriesName, x: number, y: number): void {
    this.series[name] ??= [];
    const points = this.series[name];
    if (points.at(-1)?.[0] === x) points.pop();
    points.push([x, y]);
  }

  protected async update(change: Partial<RunSettings>): Promise<void> {
    await this.model.update(change);
    this.status = this.model.status() as typeof this.status;
  }

  /** Records a phase that has just ended, and makes the run's edits that are due after it. */
  protected async afterStep(status: typeof this.status): Promise<void> {
    [this.status, this.bits] = [status, 0];
    await this.record();
    for (const { step, name, value } of this.#run.edits) if (step === status.step) await this.update({ [name]: value });
  }

  async step(): Promise<void> {
    await this.afterStep((await this.model.step()) as typeof this.status);
  }

  /** The smallest step that the model has. */
  stepBit(): Promise<void> {
    return this.step();
  }

  /** Changes a setting from here on. Any edits that lay ahead are dropped. */
  async edit({ name, value }: Omit<Edit, "step">): Promise<void> {
    if (this.bits > 0) await this.step();
    await this.update({ [name]: value });
    const { step } = this.status;
    const edits = [...this.#run.edits.filter((edit) => edit.step <= step), { step, name, value }];
    this.#run = { ...this.#run, edits };
  }

  save(): RunPoint {
    const [{ series, marks, bits, position }, run] = [this, this.#run];
    const note: Note = { version: 1, link: queryOf(run, position), bits, series, marks };
    return { run, ...position, saved: this.model.save({ note: JSON.stringify(note) }) };
  }

  async #restore(sketch: Float32Array | undefined): Promise<Float32Array | undefined> {
    if (sketch?.length !== this.model.columns) return undefined;
    const picture = Dataset.fromArray(sketch, 1, sketch.length);
    return this.model.restore(picture).finally(() => picture.free());
  }

  async snapshot(view: View, furthest: number): Promise<Snapshot> {
    const { data, clean, width, columnNames, ids, labels } = this.source;
    const shown = Math.min(data.rows, width && data.columns / width > width ? 10 : 12);
    const start = Math.min(this.focusRow - (this.focusRow % shown), data.rows - shown);
    const rows = { start, end: start + shown };
    const pictures = (all: Dataset) =>
      matrix(
        useAndFree(all.slice(start, rows.end), (some) => some.values()),
        data.columns,
      );
    const details = this.details(rows, view);
    const rowNames =
      ids?.slice(start, rows.end) ?? labels?.of.slice(start, rows.end).map((label) => labels.names[label] ?? "");
    return {
      run: this.#run,
      position: this.position,
      furthest,
      inspection: inspect(this.model, details, view),
      settings: this.settings,
      rows: data.rows,
      width,
      columnNames,
      rowNames: width ? undefined : rowNames,
      firstRow: start,
      data: pictures(data),
      clean: pictures(clean),
      latents: { values: this.model.latents(rows), rows: shown, columns: details.features.rows },
      reconstruction: matrix(this.model.reconstruction(rows), data.columns),
      restoredSketch: await this.#restore(view.sketch),
      series: Object.fromEntries(Object.entries(this.series).map(([name, points]) => [name, thinned(points)])),
      marks: this.marks,
      ...details,
    };
  }

  /** The source outlives it, since a rewind makes another session on the same one. */
  free(): void {
    this.model.free();
  }
}
