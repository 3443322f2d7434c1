// Reads an embed's files. An exported page has them packed inside it, and otherwise they are fetched from the site.
import { catalogue } from "../protocol/catalogue.ts";
import { presentQuery } from "../protocol/earlier-names.ts";
import { filesOf, fileUrl } from "../protocol/files.ts";
import { queryOf } from "../protocol/link.ts";
import { isBefore, type RunPoint, versusStepOf } from "../protocol/run.ts";
import { realFileEntry } from "../storage/carried-data.ts";
import { storage } from "../storage/storage.ts";
import { PACK_ID, type Pack, unpacked } from "./pack.ts";
import { embedText } from "./text.ts";

const { src: home } = document.currentScript as HTMLScriptElement;
export const pack: Pack | null = JSON.parse(document.getElementById(PACK_ID)?.textContent ?? "null");

/** Embeds on one page share their downloads. */
const reads = new Map<string, Promise<ArrayBuffer>>();

async function read(name: string): Promise<ArrayBuffer> {
  if (pack) return unpacked(pack.files[name] ?? "");
  const response = await fetch(new URL(fileUrl(name), home));
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

export function readFile(name: string): Promise<ArrayBuffer> {
  const reading =
    reads.get(name) ??
    read(name).catch((cause) => {
      reads.delete(name);
      throw new Error(pack ? embedText.notPacked : embedText.notFetched(home), { cause });
    });
  reads.set(name, reading);
  return reading;
}

/** The data sets that the Data control may offer. An exported page has only those that were packed. */
export const availableDatasets = [
  ...Object.entries(catalogue).flatMap(([name, entry]) =>
    filesOf(entry).every((file) => !pack || file in pack.files) ? [name] : [],
  ),
  ...(pack?.own ? ["own"] : []),
];

/** Puts the author's packed data into storage, for this page only, so that the run's link finds it as usual. */
export async function loadPackedData(): Promise<void> {
  const blob = async (name: string) => new Blob([await read(name)]);
  if (pack?.own)
    storage.setInMemory(`data:${pack.own.id}`, { ...pack.own, cells: await blob("cells"), text: await blob("text") });
  if (pack?.real) storage.setInMemory(...realFileEntry(pack.real, await blob("real")));
}

/**
 * Adds each packed model to a point, if it is of the same run and from no later step, so that less has to be replayed.
 */
export async function withPackedModel(point: RunPoint): Promise<RunPoint> {
  if (!pack?.model || presentQuery(pack.model.run) !== queryOf(point.run)) return point;
  const model = async (name: string, isOnTheWay: boolean) =>
    isOnTheWay && name in pack.files ? new Uint8Array(await readFile(name)) : undefined;
  return {
    ...point,
    saved: await model("model", !isBefore(point, pack.model)),
    versusSaved: await model("versusModel", versusStepOf(pack.model) <= versusStepOf(point)),
  };
}
