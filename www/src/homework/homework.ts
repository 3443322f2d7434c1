// An assignment as a student works on it. A browser has one student at a time, who is the same in every tab.
import type { Lesson, QuestionBlock } from "../markup/blocks.ts";
import type { Records, Student } from "../storage/records.ts";
import { SharedRecord } from "../storage/shared-record.ts";
import { withCore } from "../toys/toy-state.ts";
import { type HandIn, writeHandIn } from "./hand-in.ts";
import { eraseWork, type KeptWork, keptWork, moveAnswers } from "./kept-work.ts";
import { Sheet } from "./sheet.ts";
import { deal, plainId, type Variant } from "./variants.ts";

export const questionsOf = ({ blocks }: Lesson) => blocks.filter((block) => block.kind === "question");

export const pointsOf = (questions: QuestionBlock[]) =>
  Number(questions.reduce((sum, { points }) => sum + points, 0).toFixed(6));

export class Homework {
  /** Another object takes its place whenever the student changes. */
  sheet: Sheet | undefined;
  /** Resolves once the last student's work has been read from storage. */
  readonly ready: Promise<void>;
  readonly #assignment: () => { lesson: Lesson; source: string };
  readonly #changed: () => void;
  readonly #student: SharedRecord<"student">;
  #opening: Promise<void> | undefined;
  /** The editor's preview stores nothing, and has a student from the start. */
  readonly isPreview: boolean;

  constructor(assignment: () => { lesson: Lesson; source: string }, isPreview: boolean, changed: () => void) {
    this.#assignment = assignment;
    this.#changed = changed;
    this.isPreview = isPreview;
    this.#student = new SharedRecord(isPreview ? undefined : "student", { changed: () => this.#follow() });
    if (isPreview) {
      this.#student.value = { version: 1, id: "preview", name: "" };
      this.sheet = this.#sheetOf(this.#student.value);
    }
    this.ready = this.#student.ready.then(() => this.#opening);
  }

  get title(): string {
    return this.#assignment().lesson.title;
  }

  /** The assignment's part of the key of each stored answer. One with no id has its title there, as it always had. */
  get identity(): string {
    return this.#assignment().lesson.identity;
  }

  get questions(): QuestionBlock[] {
    return questionsOf(this.#assignment().lesson);
  }

  /** False if the browser has refused to store the student, or any answer. */
  get isStored(): boolean {
    return this.#student.isStored && this.questions.every(({ id }) => this.sheet?.isStored(id));
  }

  get #ids(): string[] {
    const student = this.#student.value;
    return student ? [student.id, ...(student.formerIds ?? [])] : [];
  }

  #sheetOf({ id, name }: Student): Sheet {
    const [storedAs, questions] = [this.isPreview ? undefined : this.identity, this.questions.map(({ id }) => id)];
    return new Sheet({ id, name }, { storedAs, title: this.title, questions }, this.#changed);
  }

  /** Shows the stored student's sheet, once its answers have been read. */
  #follow(): Promise<void> {
    const [student, shown] = [this.#student.value, this.sheet];
    const isShown = shown?.student.id === student?.id && shown?.student.name === student?.name;
    const sheet = isShown ? shown : student && this.#sheetOf(student);
    const opening: Promise<void> = Promise.resolve(sheet?.refresh()).then(() => {
      if (this.#opening !== opening) return this.#opening;
      this.sheet = sheet;
      this.#changed();
    });
    this.#opening = opening;
    return opening;
  }

  async #become(student: Records["student"] | undefined): Promise<void> {
    await this.#student.update(() => student);
    await this.#follow();
  }

  /** Each student's answers are kept apart, so beginning as someone else loses none. */
  begin({ id, name }: Student): Promise<void> {
    const last = this.#student.value;
    const formerIds = last && plainId(last.id) === plainId(id) ? last.formerIds : undefined;
    return this.#become({ version: 1, id, name, formerIds });
  }

  /**
   * Gives the same student another id, with their answers to every assignment. Resolves to the number that have
   * stayed under the old id, because the new one had answers of its own to those questions.
   */
  async correct({ student: earlier }: Sheet, { id, name }: Student): Promise<number> {
    const hasMoved = !this.isPreview && plainId(earlier.id) !== plainId(id);
    const stayed = hasMoved ? await moveAnswers(earlier.id, id) : 0;
    const formerIds = [...new Set(this.#ids)].filter((former) => plainId(former) !== plainId(id));
    await this.#become({ version: 1, id, name, formerIds });
    return stayed;
  }

  variantOf(question: QuestionBlock, { student }: Sheet): Promise<Variant> {
    return withCore((core) => deal(question, student.id, core));
  }

  /** A hand-in's answers take the place of those to the same questions. Returns a function that undoes it. */
  async open({ student, answers }: HandIn): Promise<() => Promise<void>> {
    await this.ready;
    const earlier = this.#student.value;
    await this.begin(student);
    const sheet = this.sheet as Sheet;
    const given = answers.filter(({ question, answer }) => answer && this.questions.some(({ id }) => id === question));
    const undos = await Promise.all(given.map((answer) => sheet.take(answer.question, answer)));
    this.#changed();
    return async () => {
      await Promise.all(undos.map((undo) => undo()));
      await this.#become(earlier ?? this.#student.value);
    };
  }

  /**
   * Gives `save` the hand-in. An answer keeps the text that it was given to, so that the marker can tell if the
   * question has changed since.
   */
  async handIn(sheet: Sheet, save: (file: Blob) => void): Promise<void> {
    await sheet.refresh();
    const answerTo = async (question: QuestionBlock) => {
      const given = sheet.answerTo(question.id);
      const { asked } = given?.answer ? given : await this.variantOf(question, sheet);
      return { question: question.id, asked, answer: given?.answer ?? "" };
    };
    const answers = await Promise.all(this.questions.map(answerTo));
    save(
      await writeHandIn({
        student: sheet.student,
        saved: new Date().toISOString(),
        answers,
        assignment: { title: this.title, source: this.#assignment().source },
      }),
    );
    await Promise.all(answers.map((answer) => sheet.noteHanded(answer.question, answer)));
  }

  /** What `erase` would take. */
  keptWork(): Promise<KeptWork> {
    return keptWork(this.#ids);
  }

  /** Resolves to whether the student's work has all gone. */
  async erase(): Promise<boolean> {
    const isErased = await eraseWork(this.#ids);
    await this.#follow();
    return isErased;
  }
}
