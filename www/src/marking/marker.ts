// The state of the marking page: a key, the files that were handed in, and their marks.
import type { FoundFile } from "../protocol/import.ts";
import type { Core } from "../protocol/toys.ts";
import type { Judgement } from "../storage/records.ts";
import { withCore } from "../toys/toy-state.ts";
import { type Change, changesIn } from "./changes.ts";
import { type ClassList, ownerOf, peopleOf } from "./class-list.ts";
import { type Collected, collect, type Submission, type Unread } from "./collect.ts";
import { type Key, keyOf } from "./key.ts";
import { type Mark, type Paper, paperOf, withRunsOf } from "./paper.ts";
import { type Decisions, latestBeside, type Register, registerOf } from "./register.ts";
import type { runPrograms } from "./run-programs.ts";
import { markingText as text } from "./text.ts";

const NO_PAPERS: Register = { papers: [], setAside: [], changes: [], unmarked: 0 };

export class Marker {
  onChange: () => void = () => {};
  key: Key | undefined;
  classList: ClassList | undefined;
  /** By the names of their marks. */
  readonly judgements = new Map<string, Judgement>();
  files: Collected[] = [];
  /** The files that were cleared last, so that they can be brought back. */
  cleared: Collected[] = [];
  register: Register = NO_PAPERS;
  /** The files that are not hand-ins, or that could not be marked. */
  unread: Unread[] = [];
  /** It is there while programs are being run. */
  running: AbortController | undefined;
  readonly #papers = new WeakMap<Submission, { key: Key; paper: Paper }>();
  readonly decisions: Decisions = { chosen: [], accepted: new Set() };
  readonly #using: typeof withCore;
  #queue: Promise<unknown> = Promise.resolve();
  #updates = 0;

  constructor(using = withCore) {
    this.#using = using;
  }

  get isWorking(): boolean {
    return this.#updates > 0;
  }

  /** A hand-in that cannot be marked is listed, and costs no other. */
  async #paperOf(file: Collected, key: Key, core: Core): Promise<Paper | Unread> {
    if ("problem" in file) return file;
    try {
      const last = this.#papers.get(file);
      if (last?.key === key) return last.paper;
      const paper = withRunsOf(last?.paper, await paperOf(file, key.questions, core));
      this.#papers.set(file, { key, paper });
      return paper;
    } catch (error) {
      return { path: file.path, problem: text.setAside.notMarked((error as Error).message) };
    }
  }

  /** Updates are made one at a time, and each is followed by the marking of whatever is new. */
  update(make: (core: Core) => unknown): Promise<void> {
    this.#updates++;
    this.onChange();
    const work = async (core: Core) => {
      await make(core);
      const { key, files } = this;
      const all = key ? await Promise.all(files.map((file) => this.#paperOf(file, key, core))) : files;
      const papers = all.filter((file): file is Paper => "marks" in file);
      this.unread = all.filter((file) => "problem" in file);
      for (const mark of papers.flatMap(({ marks }) => marks)) mark.judgement = this.judgements.get(mark.name);
      const people = this.classList ? peopleOf(this.classList, papers) : [];
      for (const [index, paper] of papers.entries())
        Object.assign(paper, { person: people[index], owner: ownerOf(this.classList, people[index], paper) });
      this.register = key ? registerOf(papers, key, this.decisions, this.classList) : NO_PAPERS;
    };
    const done = this.#queue
      .then(() => this.#using(work))
      .finally(() => {
        this.#updates--;
        this.onChange();
      });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** `file` leaves the list of those that were handed in, if it is there. */
  setKey(name: string, source: string, { file, isKept }: { file?: File; isKept?: boolean } = {}): Promise<void> {
    return this.update(async (core) => {
      const key = await keyOf(name, source, core);
      if (key.identity !== this.key?.identity) this.decisions.accepted.clear();
      this.key = { ...key, isKept };
      this.files = this.files.filter((other) => !(file && "lesson" in other && other.lesson === file));
      this.running?.abort();
    });
  }

  setClassList(list: ClassList | undefined): Promise<void> {
    return this.update(() => {
      this.classList = list;
    });
  }

  judge(mark: Mark, change: Judgement): void {
    mark.judgement = { ...this.judgements.get(mark.name), ...change };
    this.judgements.set(mark.name, mark.judgement);
    this.onChange();
  }

  /** No file that is added becomes the key. */
  add(files: FoundFile[]): Promise<void> {
    return this.update(async () => {
      const [found, nameOf] = [await collect(files), (file: Collected) => JSON.stringify(file)];
      // A lesson or a damaged file that is given again may have been mended.
      const isGiven = (file: Collected) => found.some(({ path }) => `${path}/`.startsWith(`${file.path}/`));
      const kept = this.files.filter((file) => !("problem" in file && isGiven(file)));
      const known = new Set(kept.map(nameOf));
      this.files = [...kept, ...found.filter((file) => !known.has(nameOf(file)))];
    });
  }

  /** Clears the files or, if there are none, brings back those that were cleared. */
  clearOrRestore(): Promise<void> {
    return this.update(() => {
      this.running?.abort();
      [this.files, this.cleared] = this.files.length > 0 ? [[], this.files] : [this.cleared, []];
    });
  }

  /** Makes one paper count for its student, however it differs from the key as that is now. */
  choose(paper: Paper): Promise<void> {
    const despite = this.key ? changesIn(paper, this.key).map(({ name }) => name) : [];
    const upTo = latestBeside(paper, this.register);
    return this.update(() => this.decisions.chosen.push({ handIn: paper.handIn, despite, upTo }));
  }

  /** Accepts a change for the whole class. */
  accept({ name }: Change): Promise<void> {
    return this.update(() => this.decisions.accepted.add(name));
  }

  /** `run` comes from the page, since only a browser has the sandbox. */
  async runPrograms(run: typeof runPrograms, ran = (_mark: Mark) => {}): Promise<void> {
    if (this.running) return;
    this.running = new AbortController();
    const { signal } = this.running;
    this.onChange();
    const marked = (mark: Mark) => {
      if (this.key) ran(mark);
      this.onChange();
    };
    await this.#using((core) => run(this.register.papers, core, signal, marked)).finally(() => {
      this.running = undefined;
      this.onChange();
    });
  }
}
