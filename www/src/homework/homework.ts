// One student's work on an assignment. Each answer is stored as it is typed.
import type { Lesson, QuestionBlock } from "../markup/blocks.ts";
import type { Answer, Student } from "../storage/records.ts";
import { storage } from "../storage/storage.ts";
import { withCore } from "../toys/toy-state.ts";
import { type HandIn, writeHandIn } from "./hand-in.ts";
import { deal, plainId, type Variant } from "./variants.ts";

export const questionsOf = ({ blocks }: Lesson) => blocks.filter((block) => block.kind === "question");

export const pointsOf = (questions: QuestionBlock[]) =>
  Number(questions.reduce((sum, { points }) => sum + points, 0).toFixed(6));

export interface Sheet {
  student: Student;
  /** By the question's id. */
  answers: Map<string, Answer>;
}

export class Homework {
  /** Another object takes its place whenever the student changes, or answers come from a file. */
  sheet: Sheet | undefined;
  /** Resolves once the last student's work has been read from storage. */
  readonly ready: Promise<void>;
  readonly #assignment: () => { lesson: Lesson; source: string };
  readonly #changed: () => void;
  /** The editor's preview stores nothing, and has a student from the start. */
  readonly isPreview: boolean;

  constructor(assignment: () => { lesson: Lesson; source: string }, isPreview: boolean, changed: () => void) {
    this.#assignment = assignment;
    this.#changed = changed;
    this.isPreview = isPreview;
    if (isPreview) this.sheet = { student: { id: "preview", name: "" }, answers: new Map() };
    this.ready = isPreview ? Promise.resolve() : storage.get("student").then((last) => last && this.begin(last));
  }

  get title(): string {
    return this.#assignment().lesson.title;
  }

  get questions(): QuestionBlock[] {
    return questionsOf(this.#assignment().lesson);
  }

  #keyOf({ id }: Student, question: string) {
    return `answer:${JSON.stringify([this.title, plainId(id), question])}` as const;
  }

  async #store(student: Student, question: string, answer: Answer = { asked: "", answer: "" }): Promise<void> {
    if (!this.isPreview) await storage.set(this.#keyOf(student, question), { ...answer, version: 1 });
  }

  async #stored(student: Student): Promise<Sheet["answers"]> {
    const read = async ({ id }: QuestionBlock) => {
      const record = this.isPreview ? undefined : await storage.get(this.#keyOf(student, id));
      return record?.answer ? [[id, record] as const] : [];
    };
    return new Map((await Promise.all(this.questions.map(read))).flat());
  }

  #show(sheet: Sheet): void {
    this.sheet = sheet;
    if (!this.isPreview) storage.set("student", { ...sheet.student, version: 1 });
    this.#changed();
  }

  /** Each student's answers are kept apart, so a change of id loses none. */
  async begin({ id, name }: Student): Promise<void> {
    this.#show({ student: { id, name }, answers: await this.#stored({ id, name }) });
  }

  variantOf(question: QuestionBlock, { student }: Sheet): Promise<Variant> {
    return withCore((core) => deal(question, student.id, core));
  }

  answer({ student, answers }: Sheet, { id }: QuestionBlock, answer: Answer): void {
    answers.set(id, answer);
    this.#store(student, id, answer);
    this.#changed();
  }

  /** A hand-in's answers take the place of those to the same questions. Returns a function that undoes it. */
  async open({ student, answers }: HandIn): Promise<() => Promise<void>> {
    await this.ready;
    const [earlier, before] = [this.sheet?.student ?? student, await this.#stored(student)];
    const given = answers.filter(({ question, answer }) => answer && this.questions.some(({ id }) => id === question));
    const opened = new Map(given.map(({ question, asked, answer }) => [question, { asked, answer }]));
    const storeFrom = (source: Sheet["answers"]) =>
      Promise.all([...opened.keys()].map((id) => this.#store(student, id, source.get(id))));
    await storeFrom(opened);
    this.#show({ student, answers: new Map([...before, ...opened]) });
    return () => storeFrom(before).then(() => this.begin(earlier));
  }

  /** An answer keeps the text that it was given to, so that the marker can tell if the question has changed since. */
  async handIn(sheet: Sheet): Promise<Blob> {
    const answerTo = async (question: QuestionBlock) => {
      const given = sheet.answers.get(question.id);
      const { asked } = given?.answer ? given : await this.variantOf(question, sheet);
      return { question: question.id, asked, answer: given?.answer ?? "" };
    };
    return writeHandIn({
      student: sheet.student,
      saved: new Date().toISOString(),
      answers: await Promise.all(this.questions.map(answerTo)),
      assignment: { title: this.title, source: this.#assignment().source },
    });
  }
}
