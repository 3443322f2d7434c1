// Adds a data set to the browser's storage, without replacing another that has the same cells.
import type { OwnData } from "../protocol/own-data.ts";
import { storage } from "./storage.ts";

/** An id is the checksum of the cells, and then a count if other ids, labels or names came with the same cells. */
export const checksumOf = (id: string) => id.replace(/-.*/, "");

export const ownDataSets = async () =>
  (await storage.files()).flatMap(([, record]) => ("id" in record ? [record] : []));

/** The first of `name(1)`, `name(2)` and so on that is not taken. */
function firstFree(name: (count: number) => string, taken: string[]): string {
  let count = 1;
  while (taken.includes(name(count))) count++;
  return name(count);
}

/** Returns it as it is kept, with an id and a name of its own. */
export async function keepData(data: OwnData): Promise<OwnData> {
  const [kept, text, checksum] = [await ownDataSets(), await data.text.text(), checksumOf(data.id)];
  const isSame = async (other: OwnData) =>
    checksumOf(other.id) === checksum && other.width === data.width && (await other.text.text()) === text;
  const same = kept[(await Promise.all(kept.map(isSame))).indexOf(true)];
  const id =
    same?.id ??
    firstFree(
      (count) => (count === 1 ? checksum : `${checksum}-${count}`),
      kept.map(({ id }) => id),
    );
  const name =
    same?.name ??
    firstFree(
      (count) => (count === 1 ? data.name : `${data.name} (${count})`),
      kept.map(({ name }) => name),
    );
  const record = { ...data, id, name };
  await storage.set(`data:${id}`, record);
  // The browser may ask the reader, so the answer is not waited for.
  navigator.storage?.persist?.().catch(() => {});
  return record;
}
