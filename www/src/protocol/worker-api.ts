// The calls that the page can make to the worker of a run.
import type { Measurement } from "hidden-bits";
import type { ReviewRequest, ReviewState } from "./reviews.ts";
import type { Edit, Position, RunPoint } from "./run.ts";
import type { RunSettings } from "./settings.ts";
import type { Snapshot, View } from "./snapshot.ts";
import type { StudyState } from "./studies.ts";
import type { ToyCalls } from "./toys.ts";

export interface Advance {
  steps: number;
  bits: number;
  /** Whether to stop after a frame's worth of time, even if some of the steps have not been taken. */
  withinFrame: boolean;
}

export type ExportFormat = "csv" | "npy";

/** The tables that a run can export, besides its curves. */
export type TableName = "features" | "bias" | "noiseRates" | "latents" | "reconstruction";

/** Both the light worker and the full one answer these calls. */
export interface RunApi {
  /** Begins a run at the point's saved model if it has one, and otherwise at step 0. */
  start(point: RunPoint, view: View): Promise<Snapshot>;
  advance(request: Advance, view: View): Promise<Snapshot>;
  /** Moves towards another position, earlier or later. A long way takes several calls. */
  replay(target: Position, view: View): Promise<Snapshot>;
  /** Changes a setting from the present step on. */
  edit(edit: Omit<Edit, "step">, view: View): Promise<Snapshot>;
  /** Changes what the run is compared with, which changes nothing in its fit. */
  compareWith(versus: RunSettings["versus"], view: View): Promise<Snapshot>;
  /** In a comparison, the model's note also says how far the other run has got. */
  save(versusStep?: number): RunPoint;
  /** The row that has an id or a number in its file. A number that no row has leads on, away from the row `from`. */
  findRow(name: string, from: number): number | undefined;
  /** Writes a table, or the curve of that name, as a file. */
  export(name: string, format: ExportFormat): Blob;
  /** Reads a saved model's settings and, if the site saved it, its run as the query of a link. */
  describe(saved: Uint8Array): Promise<{ settings: Partial<RunSettings> & Pick<RunSettings, "model">; link?: string }>;
}

/** The full worker also answers these. */
export interface WorkerApi extends RunApi {
  /** Works on a study for a moment. A name begins that study, and no name carries on with the one under way. */
  study(name?: string, file?: File): Promise<StudyState>;
  /** Works on a review for a moment. */
  review(request: ReviewRequest): Promise<ReviewState>;
  /** Works out one of the course's small figures. */
  toy(name: keyof ToyCalls, args: unknown[]): Promise<unknown>;
  /** Times the benchmark's next workload. After the last one, it gives nothing. */
  measureNext(): Promise<Measurement | undefined>;
}
