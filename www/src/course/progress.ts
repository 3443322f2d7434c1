// What the reader has predicted and solved, kept in the browser.
import type { Lesson } from "../lessons/lesson.ts";
import type { Marks } from "../storage/records.ts";
import { storage } from "../storage/storage.ts";

const keyOf = (lesson: Lesson, part: number) => `${lesson.id}/${part + 1}`;

export class Progress {
  readonly #marks: Marks;

  private constructor(marks: Marks) {
    this.#marks = marks;
  }

  static async load(): Promise<Progress> {
    return new Progress((await storage.get("progress"))?.marks ?? {});
  }

  of(lesson: Lesson, part: number): number | true | undefined {
    return this.#marks[keyOf(lesson, part)];
  }

  async mark(lesson: Lesson, part: number, mark: number | true): Promise<void> {
    this.#marks[keyOf(lesson, part)] = mark;
    // The stored marks are read again, so that progress made in another tab is not overwritten.
    const stored = await storage.get("progress");
    await storage.set("progress", { version: 1, marks: { ...stored?.marks, ...this.#marks } });
  }

  tally(lesson: Lesson): { solved: number; exercises: number } {
    const exercises = lesson.parts.flatMap(({ exercise }, part) => (exercise ? [part] : []));
    return { solved: exercises.filter((part) => this.of(lesson, part) === true).length, exercises: exercises.length };
  }
}
