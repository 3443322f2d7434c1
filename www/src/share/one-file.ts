// One HTML file that holds the embed of a run, with its data and its model.
import { type EmbedOptions, presetOf } from "../embed/options.ts";
import { catalogue, entryOf } from "../protocol/catalogue.ts";
import { filesOf } from "../protocol/files.ts";
import { queryOf } from "../protocol/link.ts";
import type { RunPoint } from "../protocol/run.ts";
import { dataToCarry } from "../storage/carried-data.ts";
import { packedPage } from "./packed-page.ts";
import { oneFileText as text } from "./text.ts";

/** The most bytes of the author's data and model, before compression, that one file may hold. */
const MAX_BYTES = 2 ** 27;

export async function oneFile(
  { run, step, bits, versusStep, saved, versusSaved }: RunPoint,
  options: EmbedOptions,
  query: URLSearchParams,
): Promise<Blob> {
  const { description, blobs } = dataToCarry(run.settings);
  const blobOf = (model?: Uint8Array) => model && new Blob([model as Uint8Array<ArrayBuffer>]);
  const carried = { model: blobOf(saved), versusModel: blobOf(versusSaved), ...blobs };
  const size = Object.values(carried).reduce((sum, blob) => sum + (blob?.size ?? 0), 0);
  if (size > MAX_BYTES) throw new Error(text.tooLarge(size, MAX_BYTES));

  // Some studies load a second data set, so an embed that offers studies needs them all.
  const others = options.panels.flat().includes("studies") ? Object.values(catalogue).flatMap(filesOf) : [];
  return packedPage({
    script: "hidden-bits.js",
    core: presetOf(options).light ? "light.wasm" : "full.wasm",
    files: [...filesOf(entryOf(run.settings)), ...others],
    carried,
    pack: { query: String(query), model: { run: queryOf(run), step, bits, versusStep }, ...description },
  });
}
