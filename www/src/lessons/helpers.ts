// Helpers that the lessons share, for setting up a stage and for reading answers from it.
import type { CurveName } from "../models/index.ts";
import type { Preset } from "../player/preset.ts";
import type { Matrix } from "../protocol/matrix.ts";
import type { RunSettings } from "../protocol/settings.ts";
import type { Point, Snapshot } from "../protocol/snapshot.ts";
import type { Figure } from "../protocol/studies.ts";
import type { StageState } from "./lesson.ts";

export const player = (
  settings: RunSettings,
  rest: Partial<Preset> & Pick<Preset, "controls" | "panels">,
): { player: Preset } => ({
  player: { settings: { ...settings, backend: "cpu" }, speed: 200, moreControls: [], instruments: true, ...rest },
});

/** Makes a reading that gives nothing until the run has ended. */
export const ended =
  <T>(read: (run: Snapshot, stageState: StageState) => T | undefined) =>
  (stageState: StageState) =>
    stageState.run?.status.done ? read(stageState.run, stageState) : undefined;

/** Makes a reading that gives nothing until both of two compared runs have ended. */
export const bothEnded = <T>(read: (run: Snapshot, second: Snapshot) => T) =>
  ended((run, { second }) => (second?.status.done ? read(run, second) : undefined));

export const ofFigures =
  <T>(read: (figures: Figure[]) => T) =>
  ({ figures }: StageState) =>
    figures && read(figures);

export const latest = (run: Snapshot, name: CurveName) => run.series[name]?.at(-1)?.[1] ?? Number.NaN;

export const pointsOf = (figure: Figure | undefined, series = 0) =>
  (figure && "series" in figure && figure.series[series]?.points) || [];

/** The point with the greatest y or, with a sign of −1, the least. */
export const peak = (points: Point[] = [], sign = 1) =>
  points.reduce((best, point) => (sign * point[1] > sign * best[1] ? point : best), points[0] ?? [0, 0]);

export const rowsOf = ({ values, rows, columns }: Matrix) =>
  Array.from({ length: rows }, (_, row) => [...values.subarray(row * columns, (row + 1) * columns)]);

export const argmax = (values: number[]) => values.indexOf(Math.max(...values));

/** Counts the limits that a value has reached, which picks one of several options that are ranges of the value. */
export const limitsReached = (value: number, ...limits: number[]) => limits.filter((limit) => value >= limit).length;

export const bitsOn = (latents: Matrix | undefined, row = 0) =>
  latents && rowsOf(latents)[row]?.filter((bit) => bit === 1).length;
