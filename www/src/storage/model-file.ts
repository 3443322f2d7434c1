// A saved model together with the reader's data, as one zip archive. See docs/format.md.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { RunSettings } from "../protocol/settings.ts";
import { type DataDescription, dataToCarry, realFileEntry } from "./carried-data.ts";
import { keepData } from "./keep-data.ts";
import { storage } from "./storage.ts";

/** It comes first, so its name is near the start of the file, where a drop is recognised. */
const CONTENTS = "hidden-bits.json";
const MAX_UNPACKED_BYTES = 2 ** 30;

const text = {
  damaged: "This file is damaged, or is not a model saved with its data. Choose another, or save it again.",
  later: "This file was saved by a later release. Reload the page to fetch that one.",
};

interface Contents extends DataDescription {
  version: 1;
}

type Bytes = Uint8Array<ArrayBuffer>;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

export async function modelWithData(saved: Uint8Array, settings: RunSettings): Promise<Blob> {
  const { description, blobs } = dataToCarry(settings);
  const contents: Contents = { version: 1, ...description };
  const parts: Record<string, Uint8Array> = {
    [CONTENTS]: strToU8(JSON.stringify(contents)),
    "model.hiddenbits": saved,
  };
  for (const [name, blob] of Object.entries({ "cells.f32": blobs.cells, "text.json": blobs.text, real: blobs.real }))
    if (blob) parts[name] = await bytesOf(blob);
  return new Blob([zipSync(parts, { level: 1 }) as Bytes]);
}

function unpack(archive: Bytes): { contents: Contents; parts: Partial<Record<string, Bytes>> } {
  let size = 0;
  try {
    const filter = ({ originalSize }: { originalSize: number }) => {
      size += originalSize;
      return size <= MAX_UNPACKED_BYTES;
    };
    const parts = unzipSync(archive, { filter }) as Record<string, Bytes>;
    return { contents: { ...JSON.parse(strFromU8(parts[CONTENTS] as Bytes)) }, parts };
  } catch (cause) {
    throw new Error(text.damaged, { cause });
  }
}

const isWhole = ({ id, name, rows, columns, reading = "" }: NonNullable<Contents["own"]>, cells: Bytes) =>
  /^[\da-f]{8}(-q[\da-f]{8})?(-\d+)?$/.test(id) &&
  typeof name === "string" &&
  typeof reading === "string" &&
  cells.length === 4 * rows * columns;

/** Gives the model in a file. If its data is there too, that is added to the browser, and its id is given as well. */
export async function openModelFile(file: File): Promise<{ saved: Uint8Array; ownId?: string }> {
  const bytes = await bytesOf(file);
  if (strFromU8(bytes.subarray(0, 2)) !== "PK") return { saved: bytes };
  const { contents, parts } = unpack(bytes);
  const { "model.hiddenbits": saved, "cells.f32": cells, "text.json": names, real } = parts;
  if (contents.version !== 1) throw new Error(text.later);
  if (saved && real && contents.real) {
    await storage.set(...realFileEntry(contents.real, real));
    return { saved };
  }
  if (!saved || !cells || !names || !contents.own || !isWhole(contents.own, cells)) throw new Error(text.damaged);
  return {
    saved,
    ownId: (await keepData({ ...contents.own, version: 1, cells: new Blob([cells]), text: new Blob([names]) })).id,
  };
}
