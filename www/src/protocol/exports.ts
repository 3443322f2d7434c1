// The tables of numbers that can be taken out of a run.
import type { SeriesName, Snapshot } from "./snapshot.ts";

export type ExportName = "features" | "bias" | "latents" | "reconstruction" | SeriesName;
export type ExportFormat = "csv" | "npy";

export function exportsOf({ features, status, series }: Snapshot): ExportName[] {
  return [
    ...(features.rows > 0 ? (["features", "latents"] as const) : []),
    "reconstruction",
    ...(status.model === "hamming" ? [] : (["bias"] as const)),
    ...(Object.keys(series) as SeriesName[]),
  ];
}
