// All that a student keeps in this browser, over every assignment and chapter: listing it, moving it to another id, and erasing it.
import type { Answer, Records, Student } from "../storage/records.ts";
import { announceErasure, updateShared } from "../storage/shared-record.ts";
import { type Key, storage } from "../storage/storage.ts";
import { plainId } from "./variants.ts";

type Place = [assignment: string, student: string, question: string];

export const answerKey = (...[assignment, student, question]: Place) =>
  `answer:${JSON.stringify([assignment, plainId(student), question])}` as const;

type AnswerKey = ReturnType<typeof answerKey>;

const placeOf = (key: string): Place => JSON.parse(key.slice(key.indexOf(":") + 1));
const handedKey = (key: AnswerKey) => `handed:${key.slice("answer:".length)}` as const;

/** The chapters do not ask who is reading, so their work counts as the present student's. */
const CHAPTER_WORK = /^(draft|piece|solved|typed):|^progress$/;
const ANY_WORK = new RegExp(`^(answer|handed):|^student$|${CHAPTER_WORK.source}`);

async function keysOf<Kind extends "answer" | "handed" | "ran" | "judged">(kind: Kind, ids: string[]) {
  const keys = (await storage.keys(new RegExp(`^${kind}:`))) as `${Kind}:${string}`[];
  return keys.filter((key) => ids.map(plainId).includes(placeOf(key)[1]));
}

export const isSame = (a?: Answer, b?: Answer) => a?.answer === b?.answer && a?.asked === b?.asked;

/** Notes that a hand-in file holds this answer. */
export const noteHanded = (key: AnswerKey, { asked, answer }: Answer) =>
  storage.set(handedKey(key), { version: 1, asked, answer });

export interface KeptWork {
  /** The answers that are in no hand-in, as they now stand. */
  unsaved: { key: AnswerKey; title: string; student: string }[];
  /** How many programs have been written in the chapters, and how many exercises solved. */
  programs: number;
  solved: number;
}

export async function keptWork(ids: string[]): Promise<KeptWork> {
  const ifUnsaved = async (key: AnswerKey) => {
    const [given, handed] = await Promise.all([storage.get(key), storage.get(handedKey(key))]);
    const [assignment, student] = placeOf(key);
    return given?.answer.trim() && !isSame(given, handed) ? [{ key, title: given.title ?? assignment, student }] : [];
  };
  return {
    unsaved: (await Promise.all((await keysOf("answer", ids)).map(ifUnsaved))).flat(),
    programs: (await storage.keys(/^draft:/)).length,
    solved: Object.values((await storage.get("progress"))?.marks ?? {}).filter((mark) => mark === true).length,
  };
}

/**
 * Moves every answer to another id. One that would replace a different answer there stays behind. Resolves to the
 * number of those.
 */
export async function moveAnswers(from: string, to: string): Promise<number> {
  const move = async (key: AnswerKey) => {
    const [given, [assignment, , question]] = [await storage.get(key), placeOf(key)];
    const target = answerKey(assignment, to, question);
    const keep = (there?: Records[AnswerKey]) => (there?.answer.trim() ? there : given);
    if (given?.answer.trim()) {
      await updateShared(target, keep);
      if ((await storage.get(target))?.answer !== given.answer) return false;
      // If the browser has refused the copy, the original is all that will outlast the page.
      if (storage.inMemory.has(target) && !storage.inMemory.has(key)) return true;
    }
    await updateShared(key, (now) => (isSame(now, given) ? undefined : now));
    await storage.delete(handedKey(key));
    return true;
  };
  const moved = await Promise.all((await keysOf("answer", [from])).map(move));
  return moved.filter((hasMoved) => !hasMoved).length;
}

/**
 * A student may have marked their own hand-in. Beside anybody else's, it is a lecturer's work, and stays. Resolves to
 * the kinds of record that go with it.
 */
async function withdrawFromMarking(ids: string[]): Promise<("ran" | "judged")[]> {
  const marking = await storage.get("marking");
  const handIns =
    marking?.files.flatMap((file) => ("handIn" in file ? [file.handIn as { student: Student }] : [])) ?? [];
  if (!handIns.every(({ student }) => ids.map(plainId).includes(plainId(student.id)))) return [];
  const files = marking?.files.filter((file) => "problem" in file) ?? [];
  // The new stamp also makes the page drop the files that it could bring back.
  if (marking) await storage.set("marking", { ...marking, files, chosen: [], stamp: Math.random() });
  // With no hand-ins there, a judgement may be a lecturer's. The record of a run holds the student's program.
  return handIns.length > 0 ? ["ran", "judged"] : ["ran"];
}

/** Erases the work under these ids, and the chapters' work. Resolves to whether it has all gone. */
export async function eraseWork(ids: string[]): Promise<boolean> {
  const kinds = ["answer", "handed", ...(await withdrawFromMarking(ids))] as const;
  const keys = async (): Promise<Key[]> => [
    ...(await Promise.all(kinds.map((kind) => keysOf(kind, ids)))).flat(),
    ...(await storage.keys(CHAPTER_WORK)),
    ...(await storage.keys(/^student$/)),
  ];
  await Promise.all((await keys()).map((key) => storage.delete(key)));
  await announceErasure(ANY_WORK);
  return (await keys()).length === 0;
}
