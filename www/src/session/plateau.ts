// Tells whether a fit that runs for a set time has levelled off, from a curve of its progress.
import { type LENGTH_SETTINGS, type RunSettings, tableFor } from "../protocol/settings.ts";
import type { Point } from "../protocol/snapshot.ts";

/** A fit has levelled off when the second half of it gained less than this share of what the whole did. */
const SLIGHT = 0.02;
/** Nor does a gain count that is smaller than this, in nats per row. */
const NEGLIGIBLE = 0.01;

export function isStillRising(curve: Point[] = []): boolean {
  const [start, end] = [curve[0], curve.at(-1)];
  if (!start || !end) return false;
  // The curve is noisy, so the best point of each half stands for it.
  const bestUpTo = (x: number) =>
    curve.reduce((best, point) => (point[0] <= x ? Math.max(best, point[1]) : best), start[1]);
  const best = bestUpTo(end[0]);
  return best - bestUpTo((start[0] + end[0]) / 2) > Math.max(SLIGHT * (best - start[1]), NEGLIGIBLE);
}

export interface Extension {
  settings: Record<string, number>;
  /** Whether the model would refuse so long a fit. */
  isTooLong: boolean;
}

export function doubled(run: RunSettings, name: (typeof LENGTH_SETTINGS)[number], length: number): Extension {
  const domain = tableFor(run)[name]?.domain;
  return { settings: { [name]: 2 * length }, isTooLong: domain?.type !== "integer" || 2 * length > domain.max };
}
