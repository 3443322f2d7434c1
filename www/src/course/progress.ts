// What the reader has predicted and solved, kept in the browser. A key is a lesson and a question, as in "gibbs/by-hand".
import { formerKey } from "../lessons/released.ts";
import type { Marks } from "../storage/records.ts";
import { storage } from "../storage/storage.ts";

export class Progress {
  readonly #marks: Marks;

  constructor(marks: Marks = {}) {
    this.#marks = marks;
  }

  static async load(): Promise<Progress> {
    return new Progress((await storage.get("progress"))?.marks);
  }

  of(key: string): number | true | undefined {
    return this.#marks[key] ?? this.#marks[formerKey(key) ?? key];
  }

  async mark(key: string, mark: number | true): Promise<void> {
    this.#marks[key] = mark;
    // The stored marks are read again, so that progress made in another tab is not overwritten.
    const stored = await storage.get("progress");
    await storage.set("progress", { version: 1, marks: { ...this.#marks, ...stored?.marks, [key]: mark } });
  }
}

/** The marks of one lesson. */
export interface LessonMarks {
  /** The name under which its work is stored. A preview has none. */
  lesson?: string;
  of(id: string): number | true | undefined;
  mark(id: string, mark: number | true): void;
}

export const marksOf = (progress: Progress, lesson: string): LessonMarks => ({
  lesson,
  of: (id) => progress.of(`${lesson}/${id}`),
  mark: (id, mark) => void progress.mark(`${lesson}/${id}`, mark),
});

/** Marks for a preview, which are forgotten with it. */
export function passingMarks(): LessonMarks {
  const marks = new Map<string, number | true>();
  return { of: (id) => marks.get(id), mark: (id, mark) => void marks.set(id, mark) };
}
