// The file that a student hands in. It holds answers and no score. docs/format.md describes it.
import type { Answer, Student } from "../storage/records.ts";
import { handInText as text } from "./text.ts";
import { plainId } from "./variants.ts";

const FORMAT = "hidden-bits-hand-in";
const MEGABYTES = 4;
export const MAX_HAND_IN_BYTES = MEGABYTES * 2 ** 20;
export const MAX_NAME_LENGTH = 100;

export interface HandIn {
  student: Student;
  /** By the student's own clock, in ISO form. */
  saved: string;
  answers: ({ question: string } & Answer)[];
  /** It is here so that the student can carry on anywhere. Marking never uses the source. */
  assignment: { title: string; source: string };
}

export function checkSize(bytes: number): void {
  if (bytes > MAX_HAND_IN_BYTES) throw new Error(text.tooLarge(MEGABYTES));
}

export function writeHandIn(handIn: HandIn): Blob {
  const file = new Blob([JSON.stringify({ format: FORMAT, version: 1, ...handIn }, null, 2)], {
    type: "application/json",
  });
  checkSize(file.size);
  return file;
}

export async function readHandIn(file: Blob): Promise<HandIn> {
  checkSize(file.size);
  const json = await file.text();
  if (!json.includes(FORMAT)) throw new Error(text.notHandIn);
  const textOf = (value: unknown, limit = MAX_HAND_IN_BYTES) => {
    if (typeof value !== "string" || value.length > limit) throw new TypeError();
    return value;
  };
  let isLater = false;
  try {
    const { version, student, saved, answers, assignment } = JSON.parse(json);
    isLater = version > 1;
    if (version !== 1 || !plainId(student.id)) throw new TypeError();
    return {
      student: { id: textOf(student.id, MAX_NAME_LENGTH), name: textOf(student.name, MAX_NAME_LENGTH) },
      saved: new Date(textOf(saved)).toISOString(),
      answers: answers.map(({ question, asked, answer }: Record<string, unknown>) => ({
        question: textOf(question),
        asked: textOf(asked),
        answer: textOf(answer),
      })),
      assignment: { title: textOf(assignment.title), source: textOf(assignment.source) },
    };
  } catch (cause) {
    throw new Error(isLater ? text.later : text.damaged, { cause });
  }
}
