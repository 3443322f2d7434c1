import type { Measurement } from "../pkg/core.js";
import * as core from "../pkg/core.js";
import { requireCore } from "./runtime.js";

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
