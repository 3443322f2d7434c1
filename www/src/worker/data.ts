// Makes or fetches a run's data.
import { Dataset } from "hidden-bits";
import { catalogue, type Entry, type ShippedFile } from "../run/catalogue.ts";
import { type RunSettings, settingOf } from "../run/settings.ts";
import { troubleText } from "../text/player.ts";

export interface Source {
  /** What the model trains on. */
  data: Dataset;
  /** The same rows before any were flipped or hidden. */
  clean: Dataset;
  /** Other rows, corrupted in the same way. */
  heldOut: Dataset;
  truth?: Float32Array;
  width: number;
}

const urls = import.meta.glob<string>("../../data/*", { query: "?url", import: "default", eager: true });
const shipped = new Map<string, Dataset>();

async function fetchShipped({ name, rows }: ShippedFile, columns: number): Promise<Dataset> {
  const known = shipped.get(name);
  if (known) return known;
  try {
    const response = await fetch(urls[`../../data/${name}.bits`] ?? "");
    const bytes = await new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    const data = Dataset.fromPacked(new Uint8Array(bytes, 0, rows * Math.ceil(columns / 8)), rows, columns);
    shipped.set(name, data);
    return data;
  } catch (cause) {
    throw new Error(troubleText.download, { cause });
  }
}

/** Uses a data set once, and frees it. */
export function once<T>(data: Dataset, use: (data: Dataset) => T): T {
  try {
    return use(data);
  } finally {
    data.free();
  }
}

export async function loadSource(settings: RunSettings): Promise<Source> {
  const entry: Entry = catalogue[settings.dataset];
  const [rows, seed] = [settingOf(settings, "rows"), settingOf(settings, "seed")];
  const otherSeed = ~seed >>> 0;
  const corrupt = (data: Dataset, seed: number) =>
    once(data.flipped(settingOf(settings, "noise"), seed), (noisy) =>
      noisy.hidden(settingOf(settings, "missing"), seed),
    );

  if ("pattern" in entry) {
    const { data: clean, truth, width } = Dataset.synthetic({ pattern: entry.pattern, rows, seed });
    const others = Dataset.synthetic({ pattern: entry.pattern, rows, seed: otherSeed }).data;
    return {
      clean,
      data: corrupt(clean, seed),
      heldOut: once(others, (data) => corrupt(data, otherSeed)),
      truth,
      width,
    };
  }
  const [train, test] = await Promise.all([
    fetchShipped(entry.train, entry.columns),
    fetchShipped(entry.test, entry.columns),
  ]);
  const clean = train.slice(0, rows);
  return { clean, data: corrupt(clean, seed), heldOut: corrupt(test, otherSeed), width: entry.width };
}
