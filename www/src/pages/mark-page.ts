// The page on which a lecturer marks hand-ins.
import "../styles/course.css";
import "../styles/lesson/index.css";
import "../styles/marking.css";
import { html, nothing, render } from "lit";
import { pointsOf } from "../homework/homework.ts";
import { shippedAssignments } from "../lessons/assignments/index.ts";
import { isClassList, readClassList, textOfList } from "../marking/class-list.ts";
import { classView } from "../marking/class-view.ts";
import { isLesson } from "../marking/collect.ts";
import type { Judge } from "../marking/judgement-view.ts";
import {
  eraseMarking,
  isAllKept,
  keepJudgement,
  keepMarking,
  restoreMarking,
  restoreRuns,
} from "../marking/kept-marking.ts";
import { Marker } from "../marking/marker.ts";
import { marksView } from "../marking/marks-view.ts";
import { keptKeys, keyFor, type Offer, offersFor } from "../marking/offers.ts";
import { earnedBy, type Mark, type Paper } from "../marking/paper.ts";
import { paperView, turnView } from "../marking/paper-view.ts";
import { questionsView, studentsView } from "../marking/results-view.ts";
import { changesView, setAsideView } from "../marking/set-aside-view.ts";
import { markingText as text } from "../marking/text.ts";
import type { FoundFile } from "../protocol/import.ts";
import { lessonIn } from "../share/open-lesson.ts";
import { type Dropped, foundAt } from "../storage/dropped-files.ts";
import { filesButton } from "../storage/files-button.ts";
import { introduction, type Page, type Site } from "./page.ts";

/** It outlasts the page, so that a lecturer can look something up and come back to the marks. */
const marker = new Marker();

// Another tab may have marked, added, erased or corrected the key meanwhile.
let onFocus = () => {};
addEventListener("focus", () => location.hash.startsWith("#mark") && onFocus());

/** The paper that the dialog shows, or just one of its questions. */
interface Opened {
  paper: string;
  question?: number;
}

/** It outlasts another tab's changes, as the paper itself and its place in the register do not. */
const nameOf = ({ path, handIn: { student, saved } }: Paper) => JSON.stringify([path, student.id, saved]);

export class MarkPage implements Page {
  readonly view = Object.assign(document.createElement("div"), { className: "marking" });
  readonly #site: Site;
  #opened: Opened | undefined;
  #isErasing = false;
  #kept: Offer[] = [];

  constructor(site: Site) {
    this.#site = site;
    marker.onChange = () => this.#draw();
    onFocus = () => this.#catchUp();
  }

  async enter(query: string): Promise<void> {
    this.#draw();
    await this.#catchUp();
    const ours = shippedAssignments.find(({ id }) => id === new URLSearchParams(query).get("lesson"));
    if (ours && ours.source !== marker.key?.source)
      await this.#change(this.#setKey({ name: ours.title, source: ours.source }));
  }

  async #catchUp(): Promise<void> {
    try {
      [this.#kept] = await Promise.all([keptKeys(), restoreMarking(marker)]);
      await restoreRuns(marker);
    } catch (error) {
      return this.#site.notify({ text: (error as Error).message, alarm: true });
    }
    const { key } = marker;
    const now = key?.isKept && this.#kept.find(({ name, identity }) => name === key.name && identity === key.identity);
    if (now && now.source !== key.source) await this.#change(this.#setKey(now));
  }

  /** A file can be dropped on a window that has not had the focus. */
  async drop({ all }: Dropped): Promise<void> {
    const [files] = await Promise.all([all(), this.#catchUp()]);
    await this.#change(this.#add(files));
  }

  async #useAsKey(file: File): Promise<void> {
    this.#kept = await keptKeys();
    await this.#setKey(keyFor({ name: file.name, source: await lessonIn(file) }, this.#kept), file);
  }

  #setKey({ name, source }: Omit<Offer, "identity">, file?: File): Promise<void> {
    const isKept = this.#kept.some((kept) => kept.name === name && kept.source === source);
    return marker.setKey(name, source, { file, isKept });
  }

  async #useAsClassList(file: File): Promise<void> {
    await marker.setClassList(readClassList(file.name, await textOfList(file)));
  }

  /** A lesson or a list among other files may be a student's, so only one that comes by itself is taken for the lecturer's. */
  #add(files: FoundFile[]): Promise<void> {
    const [first] = files;
    const alone = first && files.length === 1 && !first.folder ? first.file : undefined;
    if (alone && isClassList(alone.name)) return this.#useAsClassList(alone);
    return alone && isLesson(alone.name) && !marker.key ? this.#useAsKey(alone) : marker.add(files);
  }

  #attempt(work: Promise<unknown>): Promise<unknown> {
    this.#site.notify(undefined);
    return work.catch((error: Error) => this.#site.notify({ text: error.message, alarm: true }));
  }

  /** The same for work that changes what is kept. */
  #change(work: Promise<unknown>): Promise<unknown> {
    return this.#attempt(work.then(() => Promise.all([keepMarking(marker), restoreRuns(marker)])));
  }

  #chooser(label: string, accept: string, folder = false) {
    const add = (files: File[]) => this.#change(marker.add(files.map((file) => foundAt(file))));
    return filesButton(label, add, { accept, folder });
  }

  #assignment() {
    const [{ key, files }, { title, about, none, choose, fits }] = [marker, text.assignment];
    const offer = ({ name, source, handIns }: Offer & { handIns: number }) =>
      html`<button @click=${() => this.#change(this.#setKey({ name, source }))}>${name}${handIns > 0 ? html` <b>${fits(handIns)}</b>` : nothing}</button>`;
    const chosen = ([file]: File[]) =>
      file && this.#change(file.name.endsWith(".json") ? marker.add([{ file }]) : this.#useAsKey(file));
    const other = this.#kept.find(
      ({ name, source, identity }) =>
        identity === key?.identity && (!key.isKept || (name === key.name && source !== key.source)),
    );
    return html`<section><h2>${title}</h2>
      <p role="status">${key ? about(key.title, key.name, key.questions.length, pointsOf(key.questions)) : none}</p>
      ${other && html`<p class="notice alarm">${text.assignment.otherVersion(other.name)}</p>`}
      <div class="chips">${filesButton(choose, chosen, { accept: ".md,.markdown,.html" })}${offersFor(files, this.#kept).map(offer)}</div></section>`;
  }

  #handIns() {
    const { files, cleared, key, register, isWorking } = marker;
    const { title, none, about, choose, chooseFolder, clear, undo } = text.handIns;
    return html`<section><h2>${title}</h2>
      <p role="status">${isWorking ? text.marks.working : files.length > 0 ? about(files.length, key && register.papers.length + register.unmarked) : none}</p>
      <div class="chips">${this.#chooser(choose, ".json,.zip")}${this.#chooser(chooseFolder, "", true)}
        ${files.length + cleared.length > 0 ? html`<button @click=${() => this.#change(marker.clearOrRestore())}>${files.length > 0 ? clear : undo}</button>` : nothing}</div></section>`;
  }

  #classList() {
    const [{ classList: list }, { title, none, about, choose, remove }] = [marker, text.classList];
    const chosen = ([file]: File[]) => file && this.#change(this.#useAsClassList(file));
    return html`<section><h2>${title}</h2><p role="status">${list ? about(list.name, list.people.length, list.layout) : none}</p>
      <div class="chips">${filesButton(choose, chosen, { accept: ".csv" })}
        ${list && html`<button @click=${() => this.#change(marker.setClassList(undefined))}>${remove}</button>`}</div></section>`;
  }

  #erasing() {
    const ask = (isErasing: boolean) => {
      this.#isErasing = isErasing;
      this.#draw();
      this.view.querySelector<HTMLElement>(".erase button:last-child")?.focus();
    };
    const erase = async () => {
      this.#opened = undefined;
      const isGone = await eraseMarking(marker);
      ask(false);
      if (!isGone) throw new Error(text.erase.failed);
    };
    const { key, files, classList, judgements } = marker;
    if (!key && !classList && files.length + judgements.size === 0) return nothing;
    return this.#isErasing
      ? html`<p class="erase notice alarm">${text.erase.warning}<button @click=${() => this.#attempt(erase())}>${text.erase.confirm}</button><button @click=${() => ask(false)}>${text.erase.cancel}</button></p>`
      : html`<p class="erase"><button @click=${() => ask(true)}>${text.erase.ask}</button></p>`;
  }

  #open(paper: Paper | undefined, question?: number): void {
    this.#opened = paper && { paper: nameOf(paper), question };
    this.#draw();
    const dialog = this.view.querySelector("dialog");
    if (!dialog?.open) dialog?.showModal();
    dialog?.scrollTo(0, 0);
  }

  /** Escape closes the dialog even on an override that was refused, which must not be there next time. */
  #closed(): void {
    if (!this.view.querySelector("dialog")?.open) this.#opened = undefined;
    this.#draw();
  }

  /** It starts at the first answer that has no mark. */
  #goThrough(question: number): void {
    const { papers } = marker.register;
    this.#open(papers.find(({ marks }) => earnedBy(marks[question] as Mark) === undefined) ?? papers[0], question);
  }

  #work() {
    const [{ papers }, question] = [marker.register, this.#opened?.question];
    const place = papers.findIndex((paper) => nameOf(paper) === this.#opened?.paper);
    if (place < 0) this.view.querySelector("dialog")?.close();
    const judge: Judge = (mark, change) => keepJudgement(marker, mark, change);
    if (question === undefined) return papers[place] && paperView(papers[place], judge);
    return turnView(papers, place, question, judge, (place) => this.#open(papers[place], question));
  }

  #draw(): void {
    const { key, classList, files, register, unread } = marker;
    const { papers, setAside, changes } = register;
    const isStored = isAllKept();
    const aside = setAsideView(unread, setAside, {
      choose: (paper) => this.#change(marker.choose(paper)),
      useAsKey: (file) => this.#change(this.#useAsKey(file)),
    });
    const [goThrough, open] = [(question: number) => this.#goThrough(question), (paper: Paper) => this.#open(paper)];
    const marks = marksView(marker, { attempt: (work) => this.#attempt(work), goThrough });
    render(
      html`${introduction(text.title, isStored ? `${text.lede} ${text.kept}` : text.lede)}
        ${isStored ? nothing : html`<p class="notice alarm" role="alert">${text.notKept}</p>`}<div class="ways">${this.#assignment()}${this.#handIns()}${this.#classList()}${marks}</div>
        ${changesView(changes, (change) => this.#change(marker.accept(change)))}${aside}
        ${key && classList && files.length > 0 ? classView(classList, papers, files) : nothing}
        ${key && papers.length > 0 ? [questionsView(key.questions, papers, goThrough), studentsView(key.questions, papers, open)] : nothing}
        ${this.#erasing()}<dialog class="lesson" aria-labelledby="whose-work" @close=${() => this.#closed()}>${this.#work()}</dialog>`,
      this.view,
    );
  }
}
