// The reader's data as it travels with a run, in a saved model or an exported page. See docs/format.md.
import { fileId } from "../protocol/link.ts";
import type { OwnData } from "../protocol/own-data.ts";
import type { RunSettings } from "../protocol/settings.ts";

/** All of the data but its bytes. */
export interface DataDescription {
  own?: Omit<OwnData, "cells" | "text">;
  /** The real file of a simulated data set. */
  real?: { dataset: string; name: string };
}

export function dataToCarry({ own, file, dataset }: RunSettings) {
  const { cells, text, names: _, ...rest } = own ?? {};
  const description: DataDescription = {
    own: own && (rest as DataDescription["own"]),
    real: file && { dataset, name: file.name },
  };
  return { description, blobs: { cells, text, real: file } };
}

/** The key and the record under which a run's link finds a real file that was carried. */
export function realFileEntry({ dataset, name }: NonNullable<DataDescription["real"]>, bytes: BlobPart) {
  const file = new File([bytes], name);
  return [`file:${dataset}:${fileId(file)}`, { version: 1, file }] as const;
}
