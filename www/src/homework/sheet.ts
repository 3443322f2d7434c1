// One student's answers to one assignment. Each is stored as it is typed, and every tab shows the same ones.
import type { Answer, Records, Student } from "../storage/records.ts";
import { SharedRecord } from "../storage/shared-record.ts";
import { answerKey, isSame, noteHanded } from "./kept-work.ts";

export interface SheetOf {
  /** The name under which the assignment's answers are stored. A preview has none. */
  storedAs?: string;
  title: string;
  /** The ids of its questions. */
  questions: string[];
}

export class Sheet {
  readonly student: Student;
  readonly #of: SheetOf;
  readonly #changed: () => void;
  readonly #records = new Map<string, SharedRecord<`answer:${string}`>>();
  /** What each question's answer was when this tab last saved a hand-in, or opened one. */
  readonly #handed = new Map<string, Answer>();

  constructor(student: Student, of: SheetOf, changed: () => void) {
    this.student = student;
    this.#of = of;
    this.#changed = changed;
  }

  #recordOf(question: string) {
    const { storedAs } = this.#of;
    const key = storedAs === undefined ? undefined : answerKey(storedAs, this.student.id, question);
    const record = this.#records.get(question) ?? new SharedRecord(key, { changed: this.#changed });
    this.#records.set(question, record);
    return record;
  }

  /** Reads every answer again, so that none from another tab is missed. */
  async refresh(): Promise<void> {
    await Promise.all(this.#of.questions.map((question) => this.#recordOf(question).refresh()));
  }

  answerTo(question: string): Answer | undefined {
    return this.#recordOf(question).value;
  }

  isStored(question: string): boolean {
    return this.#recordOf(question).isStored;
  }

  /** Whether closing the page would lose this answer. */
  isAtRisk(question: string): boolean {
    const given = this.answerTo(question);
    return !this.isStored(question) && Boolean(given?.answer) && !isSame(given, this.#handed.get(question));
  }

  holds(key: string): boolean {
    return [...this.#records.values()].some((record) => record.key === key);
  }

  #recordFor({ asked, answer }: Answer): Records["answer:"] {
    return { version: 1, asked, answer, title: this.#of.title };
  }

  give(question: string, answer: Answer): void {
    this.#recordOf(question).set(this.#recordFor(answer));
    this.#changed();
  }

  /** Notes that a hand-in file holds this answer. */
  async noteHanded(question: string, answer: Answer): Promise<void> {
    const { key } = this.#recordOf(question);
    this.#handed.set(question, answer);
    if (key && answer.answer) await noteHanded(key, answer);
  }

  /** Takes an answer from a hand-in. Returns a function that brings back the earlier one, unless there is newer work by then. */
  async take(question: string, answer: Answer): Promise<() => Promise<void>> {
    const record = this.#recordOf(question);
    await record.refresh();
    const before = record.value;
    await Promise.all([record.update(() => this.#recordFor(answer)), this.noteHanded(question, answer)]);
    return () => record.update((now) => (isSame(now, answer) ? before : now));
  }
}
