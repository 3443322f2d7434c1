// Finds the hand-ins among some files and zips. A file that cannot be read is listed, and stops nothing.
import { checkSize, type HandIn, MAX_HAND_IN_BYTES, NotHandIn, readHandIn } from "../homework/hand-in.ts";
import type { FoundFile } from "../protocol/import.ts";
import { markingText } from "./text.ts";
import { type Entry, entriesOf } from "./zip.ts";

/** A zip's files that are not hand-ins are listed one by one, up to `strays` of them. */
const LIMITS = { files: 2000, zipMegabytes: 200, strays: 100 };
const text = markingText.handIns;

export interface Submission {
  path: string;
  handIn: HandIn;
}

export interface Unread {
  path: string;
  problem: string;
  /** A file that may be an assignment. It may as well be a student's, so only the lecturer can make it the key. */
  lesson?: File;
  isStray?: boolean;
}

export type Collected = Submission | Unread;

/** Folders, and what an operating system leaves in them. */
const isClutter = (path: string) => /(^|\/)(\.[^./]|__MACOSX\/|(Thumbs\.db|desktop\.ini)$)|\/$/.test(path);
const isZip = (path: string) => /\.zip$/i.test(path);
export const isLesson = (path: string) => /\.(md|markdown|html?)$/i.test(path);

async function wantedIn(file: Blob): Promise<Entry[]> {
  const [limit, tooLarge] = [LIMITS.zipMegabytes * 2 ** 20, new Error(text.zipTooLarge(LIMITS.zipMegabytes))];
  if (file.size > limit) throw tooLarge;
  const wanted = entriesOf(new Uint8Array(await file.arrayBuffer())).filter(({ name }) => !isClutter(name));
  if (wanted.length > LIMITS.files) throw new Error(text.tooMany(LIMITS.files));
  if (wanted.reduce((sum, { bytes }) => sum + Math.min(bytes, MAX_HAND_IN_BYTES), 0) > limit) throw tooLarge;
  return wanted;
}

export async function collect(files: FoundFile[]): Promise<Collected[]> {
  const tooMany = new Error(text.tooMany(LIMITS.files));
  let handIns = 0;

  async function inZip(path: string, zip: Blob, depth: number): Promise<Collected[]> {
    const found: Collected[] = [];
    for (const { name, bytes, unpack } of await wantedIn(zip)) {
      const open = () => {
        checkSize(bytes);
        return unpack();
      };
      found.push(...(await take(`${path}/${name}`, open, depth + 1)));
    }
    const others = found.filter((file) => !("isStray" in file && file.isStray));
    const strays = found.length - others.length;
    return strays > LIMITS.strays ? [...others, { path, problem: text.strays(strays) }] : found;
  }

  // A student may zip a hand-in, and a course's site may zip those, so zips are opened two deep.
  async function take(path: string, open: () => Blob, depth: number): Promise<Collected[]> {
    if (handIns > LIMITS.files) return [];
    try {
      if (isZip(path) && depth < 2) return await inZip(path, open(), depth);
      const handIn = await readHandIn(open());
      handIns++;
      return [{ path, handIn }];
    } catch (error) {
      return [{ path, problem: (error as Error).message, isStray: error instanceof NotHandIn }];
    }
  }

  const [wanted, found] = [files.filter(({ file }) => !isClutter(file.name)), [] as Collected[]];
  if (wanted.length > LIMITS.files) throw tooMany;
  for (const { file, folder } of wanted)
    for (const one of await take(folder ? `${folder}/${file.name}` : file.name, () => file, 0))
      found.push(
        "problem" in one && isLesson(file.name) ? { path: one.path, problem: text.lesson, lesson: file } : one,
      );
  if (handIns > LIMITS.files) throw tooMany;
  return found;
}
