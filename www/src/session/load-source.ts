// Makes or fetches a run's data.
import { Dataset, type ParseOptions } from "hidden-bits";
import { entryOf, type Images } from "../protocol/catalogue.ts";
import { type RunSettings, settingOf } from "../protocol/settings.ts";
import { ownRows } from "./own-rows.ts";
import { fetchFile } from "./platform.ts";
import { classesOf, firstRows, type Rows, type Source, useAndFree } from "./source.ts";

/** What scripts/fit-parameters.mjs writes. */
type Fitted = Parameters<typeof Dataset.simulate>[0] & {
  names: string[];
  parse: ParseOptions;
  blocks?: { names: string[]; ofColumn: number[] };
};

const DIGITS = [..."0123456789"];
const FASHION_LABELS = [
  "T-shirt",
  "Trousers",
  "Pullover",
  "Dress",
  "Coat",
  "Sandal",
  "Shirt",
  "Trainer",
  "Bag",
  "Boot",
];
const downloads = new Map<string, Uint8Array<ArrayBuffer>>();

async function download(name: string): Promise<Uint8Array> {
  const bytes = downloads.get(name) ?? (await fetchFile(name));
  downloads.set(name, bytes);
  if (!name.endsWith(".bits")) return bytes;
  const unzipped = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unzipped).arrayBuffer());
}

function readImages({ width, only }: Images, bytes: Uint8Array, most: number) {
  const columns = width * width;
  const all = bytes.length / (columns / 8 + 1);
  const labels = [...bytes.subarray(-all)];
  const rows = labels.flatMap((label, row) => (only?.includes(label) === false ? [] : [row])).slice(0, most);
  // The core's memory never shrinks, so it is not given the images beyond the last that is wanted.
  const needed = (rows.at(-1) ?? 0) + 1;
  const first = Dataset.fromPacked(bytes.subarray(0, (needed * columns) / 8), needed, columns);
  const data = useAndFree(first, (first) => first.select(rows));
  return { data, labels: rows.map((row) => labels[row] ?? 0) };
}

/** The images that were read last. To make such large blocks at every reset would fragment the core's memory. */
let latest: ({ name: string } & Record<"train" | "test", ReturnType<typeof readImages>>) | undefined;

async function imagesOf(entry: Images & { rows: number }, rows: number) {
  const name = JSON.stringify([entry, rows]);
  if (latest?.name !== name) {
    const files = await Promise.all([download(`${entry.images}-train.bits`), download(`${entry.images}-test.bits`)]);
    const earlier = latest;
    latest = { name, train: readImages(entry, files[0], rows), test: readImages(entry, files[1], entry.rows) };
    for (const images of [earlier?.train, earlier?.test]) images?.data.free();
  }
  // A slice of every row shares its cells, and is the caller's to free.
  return { clean: latest.train.data.slice(), heldOut: latest.test.data.slice(), labels: latest.train.labels };
}

function tableRows(clean: Dataset): Rows {
  const cells = clean.annotations.get("label");
  return {
    clean,
    labels: cells && classesOf(cells),
    columnNames: clean.columnNames,
    ids: clean.annotations.get("name"),
  };
}

/** Simulates rows from shipped parameters or, if the reader has opened the real file, reads them from that. */
async function fittedRows(name: string, settings: RunSettings, needsBits: boolean): Promise<Rows> {
  const fitted: Fitted = JSON.parse(new TextDecoder().decode(await download(`${name}.json`)));
  const rows = settingOf(settings, "rows");
  const seed = settingOf(settings, "seed");
  const blocks = fitted.blocks && { names: fitted.blocks.names, of: fitted.blocks.ofColumn };
  // A code is shown by the hit rates of its columns.
  const truth =
    "codes" in fitted
      ? Float32Array.from(fitted.codes, (entry, at) => entry && (fitted.hit[at % fitted.hit.length] ?? 0))
      : Float32Array.from(fitted.weights);
  const shared = { truth, columnNames: fitted.names, blocks };
  const { file } = settings;
  if (!file) {
    const simulate = (seed: number) => Dataset.simulate(fitted, rows, seed).data;
    return { ...shared, clean: simulate(seed), heldOut: simulate(~seed >>> 0) };
  }
  // For a model that cannot take fractions, a rating counts as 1 if it is above the middle of its scale.
  const { range, ...options } = fitted.parse;
  const scale = range && needsBits ? { threshold: (range[0] + range[1]) / 2 } : { range };
  const whole = Dataset.parse(new Uint8Array(await file.arrayBuffer()), {
    ...options,
    ...scale,
    columns: fitted.names,
  });
  return { ...shared, clean: useAndFree(whole, (whole) => firstRows(whole, rows)) };
}

async function loadRows(settings: RunSettings, needsBits: boolean): Promise<Rows> {
  const entry = entryOf(settings);
  const rows = settingOf(settings, "rows");
  const seed = settingOf(settings, "seed");
  if ("own" in entry) return ownRows(entry.own, rows);
  if ("fitted" in entry) return fittedRows(entry.fitted, settings, needsBits);
  if ("table" in entry)
    return tableRows(useAndFree(Dataset.parse(await download(`${entry.table}.csv.gz`)), (all) => firstRows(all, rows)));
  if ("pattern" in entry) {
    const { pattern } = entry;
    const make = (seed: number) =>
      pattern === "worn-digits" ? Dataset.wornDigits(rows, seed) : Dataset.synthetic({ pattern, rows, seed });
    const { data: clean, truth, width } = make(seed);
    const labels = entry.labelled
      ? { names: DIGITS, of: Array.from({ length: rows }, (_, row) => row % 10) }
      : undefined;
    return { clean, heldOut: make(~seed >>> 0).data, truth, width, labels };
  }
  const { clean, heldOut, labels } = await imagesOf(entry, rows);
  const names = entry.images === "fashion" ? FASHION_LABELS : DIGITS;
  return { clean, heldOut, width: entry.width, labels: { names, of: labels } };
}

/** Loads a run's rows, and flips and hides cells as its settings ask. The caller must free the result. */
export async function loadSource(settings: RunSettings, { needsBits = false } = {}): Promise<Source> {
  const rows = await loadRows(settings, needsBits);
  const seed = settingOf(settings, "seed");
  const noise = settingOf(settings, "noise");
  const missing = settingOf(settings, "missing");
  const corrupt = (data: Dataset, seed: number) =>
    noise === 0 && missing === 0
      ? data.slice()
      : useAndFree(data.flipped(noise, seed), (noisy) => noisy.hidden(missing, seed));
  const heldOut = rows.heldOut && useAndFree(rows.heldOut, (data) => corrupt(data, ~seed >>> 0));
  return { ...rows, data: corrupt(rows.clean, seed), heldOut };
}
