// The state of the marking page: an assignment, the files that were handed in, and their marks.
import { textOf } from "../course/own-lessons.ts";
import type { HandIn } from "../homework/hand-in.ts";
import { questionsOf } from "../homework/homework.ts";
import { library } from "../lessons/index.ts";
import type { QuestionBlock } from "../markup/blocks.ts";
import { readLesson } from "../markup/read-lesson.ts";
import type { FoundFile } from "../protocol/import.ts";
import { withCore } from "../toys/toy-state.ts";
import { type Collected, collect } from "./collect.ts";
import { type Paper, paperOf } from "./paper.ts";
import { type Register, registerOf } from "./register.ts";
import { runPrograms } from "./run-programs.ts";
import { markingText } from "./text.ts";

const text = markingText.assignment;

export interface Assignment {
  title: string;
  questions: QuestionBlock[];
}

function assignmentOf(name: string, source: string): Assignment {
  const lesson = readLesson(source, library);
  const [[mistake], questions] = [lesson.mistakes, questionsOf(lesson)];
  if (mistake) throw new Error(text.broken(name, mistake.line, mistake.message));
  if (questions.length === 0) throw new Error(text.noQuestions(name));
  return { title: lesson.title, questions };
}

export class Marker {
  onChange: () => void = () => {};
  assignment: Assignment | undefined;
  files: Collected[] = [];
  /** The files that were cleared last, so that they can be brought back. */
  cleared: Collected[] = [];
  register: Register = { papers: [], setAside: [] };
  /** It is there while programs are being run. */
  running: AbortController | undefined;
  #papers = new WeakMap<Collected, Paper>();
  readonly #chosen: HandIn[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #changes = 0;

  get isWorking(): boolean {
    return this.#changes > 0;
  }

  /** Changes are made one at a time, and each is followed by the marking of whatever is new. */
  #change(make: () => unknown): Promise<void> {
    this.#changes++;
    this.onChange();
    const work = async () => {
      await make();
      const { assignment } = this;
      if (!assignment) return;
      this.register = { papers: [], setAside: [] };
      const papers = await withCore((core) =>
        Promise.all(
          this.files
            .filter((file) => "handIn" in file)
            .map(async (file) => {
              const paper = this.#papers.get(file) ?? (await paperOf(file, assignment.questions, core));
              this.#papers.set(file, paper);
              return paper;
            }),
        ),
      );
      this.register = registerOf(papers, assignment.title, this.#chosen);
    };
    const done = this.#queue.then(work).finally(() => {
      this.#changes--;
      this.onChange();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  setAssignment(name: string, source: string): Promise<void> {
    return this.#change(() => {
      this.assignment = assignmentOf(name, source);
      this.#papers = new WeakMap();
      this.running?.abort();
    });
  }

  /** Only a Markdown file that is given by itself is the assignment. One inside a folder or a zip may be a student's. */
  async add(files: FoundFile[]): Promise<void> {
    const assignment = files.find(({ file, folder }) => !folder && /\.(md|markdown)$/i.test(file.name));
    await this.#change(async () => {
      const nameOf = (file: Collected) => JSON.stringify(file);
      const known = new Set(this.files.map(nameOf));
      const found = await collect(files.filter((file) => file !== assignment));
      this.files = [...this.files, ...found.filter((file) => !known.has(nameOf(file)))];
    });
    if (assignment) await this.setAssignment(assignment.file.name, await textOf(assignment.file));
  }

  /** Clears the files or, if there are none, brings back those that were cleared. */
  clearOrRestore(): Promise<void> {
    return this.#change(() => {
      this.running?.abort();
      [this.files, this.cleared] = this.files.length > 0 ? [[], this.files] : [this.cleared, []];
    });
  }

  choose({ handIn }: Paper): Promise<void> {
    return this.#change(() => this.#chosen.push(handIn));
  }

  async runPrograms(): Promise<void> {
    if (this.running) return;
    this.running = new AbortController();
    const { signal } = this.running;
    this.onChange();
    await withCore((core) => runPrograms(this.register.papers, core, signal, () => this.onChange())).finally(() => {
      this.running = undefined;
      this.onChange();
    });
  }
}
