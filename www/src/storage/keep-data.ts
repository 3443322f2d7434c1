// Adds a data set to the browser's storage, without replacing another that has the same cells.
import type { OwnData, OwnText } from "../protocol/own-data.ts";
import { storage } from "./storage.ts";

/** An id ends in a count if other ids, labels or names came with the same cells and questions. */
export const withoutCount = (id: string) => id.replace(/-\d+$/, "");

/** A data set as a link asks for it, if it is that one. A link made without questions opens without them. */
export async function asAwaited(data: OwnData, id: string): Promise<OwnData | undefined> {
  const awaited = withoutCount(id);
  if (data.id === awaited) return data;
  if (!data.id.startsWith(`${awaited}-q`)) return undefined;
  const text: OwnText = JSON.parse(await data.text.text());
  return { ...data, id: awaited, text: new Blob([JSON.stringify({ ...text, questions: undefined })]) };
}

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
  const [kept, text, stem] = [await ownDataSets(), await data.text.text(), withoutCount(data.id)];
  const isSame = async (other: OwnData) =>
    withoutCount(other.id) === stem && other.width === data.width && (await other.text.text()) === text;
  const same = kept[(await Promise.all(kept.map(isSame))).indexOf(true)];
  const id =
    same?.id ??
    firstFree(
      (count) => (count === 1 ? stem : `${stem}-${count}`),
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
