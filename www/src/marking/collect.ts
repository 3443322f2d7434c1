// Finds the hand-ins among some files and zips. A file that cannot be read is listed, and stops nothing.
import { type UnzipFileInfo, unzipSync } from "fflate";
import { checkSize, type HandIn, MAX_HAND_IN_BYTES, readHandIn } from "../homework/hand-in.ts";
import type { FoundFile } from "../protocol/import.ts";
import { markingText } from "./text.ts";

const LIMITS = { files: 2000, zipMegabytes: 200 };
const text = markingText.handIns;

export interface Submission {
  path: string;
  handIn: HandIn;
}

export type Collected = Submission | { path: string; problem: string };

/** Folders, and what an operating system leaves in them. */
const isClutter = (path: string) => /(^|\/)(\.[^./]|__MACOSX\/|(Thumbs\.db|desktop\.ini)$)|\/$/.test(path);
const isZip = (path: string) => /\.zip$/i.test(path);

function unzipped(zip: Uint8Array, filter: (entry: UnzipFileInfo) => boolean): Blob {
  try {
    return new Blob(Object.values(unzipSync(zip, { filter })));
  } catch (cause) {
    throw new Error(text.zipDamaged, { cause });
  }
}

/** Each entry is unpacked by itself, so that a damaged one costs no other. */
async function entriesOf(file: Blob): Promise<[path: string, unpack: () => Blob][]> {
  const tooLarge = new Error(text.zipTooLarge(LIMITS.zipMegabytes));
  if (file.size > LIMITS.zipMegabytes * 2 ** 20) throw tooLarge;
  const [zip, entries] = [new Uint8Array(await file.arrayBuffer()), [] as UnzipFileInfo[]];
  unzipped(zip, (entry) => entries.push(entry) < 0);
  const wanted = [...entries.entries()].filter(([, { name }]) => !isClutter(name));
  const bytesOf = ({ size, originalSize }: UnzipFileInfo) => Math.max(size, originalSize);
  if (wanted.length > LIMITS.files) throw new Error(text.tooMany(LIMITS.files));
  if (
    wanted.reduce((sum, [, entry]) => sum + Math.min(bytesOf(entry), MAX_HAND_IN_BYTES), 0) >
    LIMITS.zipMegabytes * 2 ** 20
  )
    throw tooLarge;
  return wanted.map(([place, entry]) => [
    entry.name,
    () => {
      checkSize(bytesOf(entry));
      let index = 0;
      return unzipped(zip, () => index++ === place);
    },
  ]);
}

export async function collect(files: FoundFile[]): Promise<Collected[]> {
  const found: Collected[] = [];
  // A student may zip a hand-in, and a course's site may zip those, so zips are opened two deep.
  const take = async (path: string, open: () => Blob, depth: number) => {
    if (found.length > LIMITS.files) return;
    try {
      if (isZip(path) && depth < 2)
        for (const [name, unpack] of await entriesOf(open())) await take(`${path}/${name}`, unpack, depth + 1);
      else found.push({ path, handIn: await readHandIn(open()) });
    } catch (error) {
      found.push({ path, problem: (error as Error).message });
    }
  };
  for (const { file, folder } of files)
    if (!isClutter(file.name)) await take(folder ? `${folder}/${file.name}` : file.name, () => file, 0);
  if (found.length > LIMITS.files) throw new Error(text.tooMany(LIMITS.files));
  return found;
}
