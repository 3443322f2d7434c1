// The file that a student hands in. It holds their answers, and neither a score nor the key. docs/format.md describes it.
import { identityOf, readFrontMatter, withPlainLineEnds } from "../markup/front-matter.ts";
import type { Answer, Student } from "../storage/records.ts";
import { withCore } from "../toys/toy-state.ts";
import { inPlainOrder } from "./asked.ts";
import { studentCopy } from "./student-copy.ts";
import { handInText as text } from "./text.ts";
import { plainId } from "./variants.ts";

const FORMAT = "hidden-bits-hand-in";
const VERSION = 2;
const MEGABYTES = 4;
const MAX_ANSWERS = 2000;
export const MAX_HAND_IN_BYTES = MEGABYTES * 2 ** 20;
export const MAX_NAME_LENGTH = 100;

export interface Work {
  student: Student;
  /** By the student's own clock, in ISO form. */
  saved: string;
  answers: ({ question: string } & Answer)[];
  /** The source is here so that the student can carry on anywhere. Nothing is marked against it. */
  assignment: { title: string; source: string };
}

export interface HandIn extends Work {
  assignment: Work["assignment"] & { id?: string; identity: string };
}

/** Thrown for a file that is something else, and not a damaged hand-in. */
export class NotHandIn extends Error {}

export function checkSize(bytes: number): void {
  if (bytes > MAX_HAND_IN_BYTES) throw new Error(text.tooLarge(MEGABYTES));
}

/** Whatever source it is given, the file gets only the student's copy of it. */
export async function writeHandIn({ student, saved, answers, assignment }: Work, using = withCore): Promise<Blob> {
  const { id, title } = readFrontMatter(withPlainLineEnds(assignment.source)).head;
  const fields = {
    format: FORMAT,
    version: VERSION,
    student: { id: student.id, name: student.name },
    saved,
    answers: answers.map((given) => ({ question: given.question, ...inPlainOrder(given) })),
    assignment: { id, title, source: await using((core) => studentCopy(assignment.source, core)) },
  };
  const file = new Blob([JSON.stringify(fields, null, 2)], { type: "application/json" });
  checkSize(file.size);
  return file;
}

export async function readHandIn(file: Blob): Promise<HandIn> {
  checkSize(file.size);
  const bytes = await file.arrayBuffer();
  if (!new TextDecoder().decode(bytes).includes(FORMAT)) throw new NotHandIn(text.notHandIn);
  const textOf = (value: unknown, limit = MAX_HAND_IN_BYTES) => {
    if (typeof value !== "string" || value.length > limit) throw new TypeError();
    return value;
  };
  let isLater = false;
  try {
    const json = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const { version, student, saved, answers, assignment } = JSON.parse(json);
    isLater = version > VERSION;
    if (![1, VERSION].includes(version) || !plainId(student.id)) throw new TypeError();
    const questions = new Set(answers.map(({ question }: Record<string, unknown>) => question));
    if (questions.size !== answers.length || questions.size > MAX_ANSWERS) throw new TypeError();
    const names = {
      id: assignment.id === undefined ? undefined : textOf(assignment.id, MAX_NAME_LENGTH),
      title: textOf(assignment.title),
    };
    return {
      student: { id: textOf(student.id, MAX_NAME_LENGTH), name: textOf(student.name, MAX_NAME_LENGTH) },
      saved: new Date(textOf(saved)).toISOString(),
      answers: answers.map(({ question, asked, answer }: Record<string, unknown>) => ({
        question: textOf(question),
        asked: textOf(asked),
        answer: textOf(answer),
      })),
      assignment: { ...names, identity: identityOf(names), source: textOf(assignment.source) },
    };
  } catch (cause) {
    throw new Error(isLater ? text.later : text.damaged, { cause });
  }
}
