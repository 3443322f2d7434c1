// The page on which a lecturer marks hand-ins.
import "../styles/course.css";
import "../styles/lesson/index.css";
import "../styles/marking.css";
import { html, nothing, render } from "lit";
import { guard } from "lit/directives/guard.js";
import { pointsOf } from "../homework/homework.ts";
import { isLesson } from "../marking/collect.ts";
import { Marker } from "../marking/marker.ts";
import { keptKeys, keyFor, type Offer, offersFor } from "../marking/offers.ts";
import { type Paper, totalOf } from "../marking/paper.ts";
import { paperView } from "../marking/paper-view.ts";
import { marksAsCsv } from "../marking/register.ts";
import { questionsView, studentsView } from "../marking/results-view.ts";
import { runPrograms, unrunIn } from "../marking/run-programs.ts";
import { changesView, setAsideView } from "../marking/set-aside-view.ts";
import { markingText as text } from "../marking/text.ts";
import type { FoundFile } from "../protocol/import.ts";
import { lessonIn } from "../share/lesson-file.ts";
import type { Dropped } from "../storage/dropped-files.ts";
import { filesButton } from "../storage/files-button.ts";
import { saveFile } from "../storage/save-file.ts";
import { withCore } from "../toys/toy-state.ts";
import { introduction, type Page, type Site } from "./page.ts";

/** It outlasts the page, so that a lecturer can look something up and come back to the marks. */
const marker = new Marker();
/** The key that is in use, if it is one that the browser keeps. */
let keptInUse: Offer | undefined;

export class MarkPage implements Page {
  readonly view = Object.assign(document.createElement("div"), { className: "marking" });
  readonly #site: Site;
  #opened: Paper | undefined;
  #kept: Offer[] = [];

  constructor(site: Site) {
    this.#site = site;
    marker.onChange = () => this.#draw();
  }

  async enter(): Promise<void> {
    this.#kept = await keptKeys();
    this.#draw();
    // The lecturer may have left to correct it.
    const now = this.#kept.find(({ name, identity }) => name === keptInUse?.name && identity === keptInUse.identity);
    if (now && now.source !== keptInUse?.source) await this.#attempt(this.#setKey(now));
  }

  async drop({ all }: Dropped): Promise<void> {
    await this.#attempt(this.#add(await all()));
  }

  async #useAsKey(file: File): Promise<void> {
    this.#kept = await keptKeys();
    await this.#setKey(keyFor({ name: file.name, source: await lessonIn(file) }, this.#kept), file);
  }

  async #setKey({ name, source }: Omit<Offer, "identity">, file?: File): Promise<void> {
    await marker.setKey(name, source, file);
    keptInUse = this.#kept.find((kept) => kept.name === name && kept.source === source);
  }

  /** A lesson among other files may be a student's, so only one that comes by itself, and first, is taken for the key. */
  #add(files: FoundFile[]): Promise<void> {
    const [first] = files;
    const isKey = first && files.length === 1 && !first.folder && isLesson(first.file.name) && !marker.key;
    return isKey ? this.#useAsKey(first.file) : marker.add(files);
  }

  #attempt(work: Promise<unknown>): Promise<unknown> {
    this.#site.notify(undefined);
    return work.catch((error: Error) => this.#site.notify({ text: error.message, alarm: true }));
  }

  #chooser(label: string, accept: string, folder = false) {
    const add = (files: File[]) =>
      this.#attempt(marker.add(files.map((file) => ({ file, folder: file.webkitRelativePath.split("/").at(-2) }))));
    return filesButton(label, add, { accept, folder });
  }

  #assignment() {
    const [{ key, files }, { title, about, none, choose, fits }] = [marker, text.assignment];
    const offer = ({ name, source, handIns }: Offer & { handIns: number }) =>
      html`<button @click=${() => this.#attempt(this.#setKey({ name, source }))}>${name}${handIns > 0 ? html` <b>${fits(handIns)}</b>` : nothing}</button>`;
    const chosen = ([file]: File[]) => file && this.#attempt(this.#useAsKey(file));
    return html`<section><h2>${title}</h2>
      <p role="status">${key ? about(key.title, key.name, key.questions.length, pointsOf(key.questions)) : none}</p>
      <div class="chips">${filesButton(choose, chosen, { accept: ".md,.markdown,.html" })}${offersFor(files, this.#kept).map(offer)}</div></section>`;
  }

  #handIns() {
    const { files, cleared, key, register, isWorking } = marker;
    const { title, none, about, choose, chooseFolder, clear, undo } = text.handIns;
    return html`<section><h2>${title}</h2>
      <p role="status">${isWorking ? text.marks.working : files.length > 0 ? about(files.length, key && register.papers.length + register.unmarked) : none}</p>
      <div class="chips">${this.#chooser(choose, ".json,.zip")}${this.#chooser(chooseFolder, "", true)}
        ${files.length + cleared.length > 0 ? html`<button @click=${() => this.#attempt(marker.clearOrRestore())}>${files.length > 0 ? clear : undo}</button>` : nothing}</div></section>`;
  }

  #marks() {
    const {
      key,
      register: { papers, unmarked },
      running,
    } = marker;
    const words = text.marks;
    const missing = unmarked > 0 ? html`<b>${words.unmarked(unmarked)}</b>` : undefined;
    if (!key || papers.length === 0)
      return html`<section><h2>${words.title}</h2><p>${missing ?? words.none}</p></section>`;
    const unrun = papers.flatMap(unrunIn).length;
    const run = papers.flatMap(({ marks }) => marks.filter(({ finding }) => finding)).length;
    const mean = papers.reduce((sum, paper) => sum + (totalOf(paper) ?? 0), 0) / papers.length;
    const save = async () =>
      saveFile(
        new Blob([await withCore((core) => marksAsCsv(papers, core))], { type: "text/csv" }),
        `${key.title} marks`,
        "csv",
      );
    return html`<section><h2>${words.title}</h2>
      <p role="status" aria-busy=${running !== undefined}>${missing ?? (unrun > 0 ? nothing : words.done)} ${unrun > 0 ? words.toRun(unrun) : words.mean(mean, pointsOf(key.questions))}</p>
      ${running && html`<progress aria-label=${words.progress} value=${run} max=${run + unrun}></progress>`}
      <div class="chips">${unrun > 0 ? html`<button class="primary" @click=${() => (running ? running.abort() : this.#attempt(marker.runPrograms(runPrograms)))}>${running ? words.stop : words.run}</button>` : nothing}
        <button class=${unrun + unmarked > 0 ? "" : "primary"} @click=${() => this.#attempt(save())}>${words.export}</button></div></section>`;
  }

  #draw(): void {
    const [{ key, register, unread }, opened] = [marker, this.#opened];
    const { papers, setAside, changes } = register;
    const aside = setAsideView(unread, setAside, {
      choose: (paper) => this.#attempt(marker.choose(paper)),
      useAsKey: (file) => this.#attempt(this.#useAsKey(file)),
    });
    const open = (paper: Paper) => {
      this.#opened = paper;
      this.#draw();
      this.view.querySelector("dialog")?.showModal();
    };
    render(
      html`${introduction(text.title, text.lede)}<div class="ways">${this.#assignment()}${this.#handIns()}${this.#marks()}</div>
        ${changesView(changes, (change) => this.#attempt(marker.accept(change)))}${aside}
        ${key && papers.length > 0 ? [questionsView(key.questions, papers), studentsView(key.questions, papers, open)] : nothing}
        <dialog class="lesson" aria-labelledby="whose-work">${guard([opened, opened && unrunIn(opened).length], () => opened && paperView(opened))}</dialog>`,
      this.view,
    );
  }
}
