// A model on a data set, with the curves recorded along the way.
import { Dataset, type Hamming, type Hfm, type Rbm } from "hidden-bits";
import type { RunSettings } from "../run/settings.ts";
import type { Matrix, Point, SeriesName, Snapshot, View } from "../run/snapshot.ts";
import { freeSource, once, type Source } from "./data.ts";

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

export abstract class Session {
  done = false;
  abstract readonly model: Hfm | Hamming | Rbm;
  readonly settings: RunSettings;
  readonly source: Source;
  protected readonly marks: Snapshot["marks"] = [];
  /** The shown rows are the page that holds this one. */
  protected focusRow = 0;
  readonly #series = new Map<SeriesName, Point[]>();

  constructor(settings: RunSettings, source: Source) {
    this.settings = settings;
    this.source = source;
  }

  /** Adds the current state to the curves. */
  abstract record(): Promise<void>;

  protected abstract details(rows: { start: number; end: number }): Details;

  protected plot(name: SeriesName, x: number, y: number): void {
    const points = this.#series.get(name) ?? [];
    if (points.at(-1)?.[0] === x) points.pop();
    points.push([x, y]);
    this.#series.set(name, points);
  }

  async step(): Promise<void> {
    this.done = (await this.model.step()).done;
    await this.record();
  }

  /** The smallest step that the model has. */
  stepBit(): Promise<void> {
    return this.step();
  }

  async #restore(sketch: Float32Array | undefined): Promise<Float32Array | undefined> {
    if (sketch?.length !== this.model.columns) return undefined;
    const picture = Dataset.fromArray(sketch, 1, sketch.length);
    return this.model.restore(picture).finally(() => picture.free());
  }

  async snapshot(view: View): Promise<Snapshot> {
    const { data, clean, width, columnNames, rowNames, fileName } = this.source;
    const shown = Math.min(data.rows, width && data.columns / width > width ? 10 : 12);
    const start = Math.min(this.focusRow - (this.focusRow % shown), data.rows - shown);
    const rows = { start, end: start + shown };
    const pictures = (all: Dataset) =>
      matrix(
        once(all.slice(start, rows.end), (some) => some.values()),
        data.columns,
      );
    const details = this.details(rows);
    return {
      settings: this.settings,
      rows: data.rows,
      fileName,
      width,
      columnNames,
      rowNames: rowNames?.slice(start, rows.end),
      firstRow: start,
      data: pictures(data),
      clean: pictures(clean),
      latents: { values: this.model.latents(rows), rows: shown, columns: details.features.rows },
      reconstruction: matrix(this.model.reconstruction(rows), data.columns),
      restoredSketch: await this.#restore(view.sketch),
      series: Object.fromEntries([...this.#series].map(([name, points]) => [name, thinned(points)])),
      marks: this.marks,
      ...details,
    };
  }

  free(): void {
    this.model.free();
    freeSource(this.source);
  }
}
