import * as core from "../pkg/core.js";
import { requireCore } from "./runtime.js";

/** One kind of heavy batch, on the CPU and on the GPU. */
export interface Measurement {
  workload: "exact" | "missing" | "search" | "climb" | "newton" | "epoch" | "assignment" | "hamming";
  shape: [rows: number, columns: number, features: number];
  /** On one core. */
  cpuSeconds: number;
  /** With the data already on the device. A software adapter gives no figure. */
  gpuSeconds: number | null;
  /** How far the two results lie apart, in nats per row, and whether that is within rounding. */
  difference: number | null;
  agrees: boolean | null;
  /** The device, or why there is no figure for one. */
  note: string;
}

/** Times each kind of heavy batch on this machine. Each blocks its thread for a few seconds. */
export async function* benchmark(): AsyncGenerator<Measurement> {
  requireCore();
  const raw = new core.Benchmark();
  try {
    for (let index = 0, next = await raw.measure(0); next; next = await raw.measure(++index)) yield next;
  } finally {
    raw.free();
  }
}
