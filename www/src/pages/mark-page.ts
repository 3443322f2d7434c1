// The page on which a lecturer marks hand-ins.
import "../styles/course.css";
import "../styles/lesson/index.css";
import "../styles/marking.css";
import { html, nothing, render } from "lit";
import { guard } from "lit/directives/guard.js";
import { pointsOf } from "../homework/homework.ts";
import { assignments } from "../lessons/index.ts";
import { Marker } from "../marking/marker.ts";
import { type Paper, totalOf } from "../marking/paper.ts";
import { paperView } from "../marking/paper-view.ts";
import { marksAsCsv } from "../marking/register.ts";
import { questionsView, studentsView } from "../marking/results-view.ts";
import { unrunIn } from "../marking/run-programs.ts";
import { markingText as text } from "../marking/text.ts";
import type { Dropped } from "../storage/dropped-files.ts";
import { filesButton } from "../storage/files-button.ts";
import { saveFile } from "../storage/save-file.ts";
import { withCore } from "../toys/toy-state.ts";
import { introduction, type Page, type Site } from "./page.ts";

/** It outlasts the page, so that a lecturer can look something up and come back to the marks. */
const marker = new Marker();

export class MarkPage implements Page {
  readonly view = Object.assign(document.createElement("div"), { className: "marking" });
  readonly #site: Site;
  #opened: Paper | undefined;

  constructor(site: Site) {
    this.#site = site;
    marker.onChange = () => this.#draw();
  }

  async enter(): Promise<void> {
    this.#draw();
  }

  async drop({ all }: Dropped): Promise<void> {
    await this.#attempt(marker.add(await all()));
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
    const { assignment } = marker;
    const ours = ({ title, source }: (typeof assignments)[number]) =>
      html`<button @click=${() => this.#attempt(marker.setAssignment(title, source))}>${title}</button>`;
    return html`<section><h2>${text.assignment.title}</h2>
      <p role="status">${assignment ? text.assignment.about(assignment.title, assignment.questions.length, pointsOf(assignment.questions)) : text.assignment.none}</p>
      <div class="chips">${this.#chooser(text.assignment.choose, ".md,.markdown")}${assignments.map(ours)}</div></section>`;
  }

  #handIns() {
    const { files, cleared, assignment, register, isWorking } = marker;
    const { title, none, about, choose, chooseFolder, clear, undo } = text.handIns;
    return html`<section><h2>${title}</h2>
      <p role="status">${isWorking ? text.marks.working : files.length > 0 ? about(files.length, assignment && register.papers.length) : none}</p>
      <div class="chips">${this.#chooser(choose, ".json,.zip")}${this.#chooser(chooseFolder, "", true)}
        ${files.length + cleared.length > 0 ? html`<button @click=${() => this.#attempt(marker.clearOrRestore())}>${files.length > 0 ? clear : undo}</button>` : nothing}</div></section>`;
  }

  #marks() {
    const {
      assignment,
      register: { papers },
      running,
    } = marker;
    const words = text.marks;
    if (!assignment || papers.length === 0) return html`<section><h2>${words.title}</h2><p>${words.none}</p></section>`;
    const unrun = papers.flatMap(unrunIn).length;
    const run = papers.flatMap(({ marks }) => marks.filter(({ finding }) => finding)).length;
    const mean = papers.reduce((sum, paper) => sum + (totalOf(paper) ?? 0), 0) / papers.length;
    const save = async () =>
      saveFile(
        new Blob([await withCore((core) => marksAsCsv(papers, core))], { type: "text/csv" }),
        `${assignment.title} marks`,
        "csv",
      );
    return html`<section><h2>${words.title}</h2>
      <p role="status" aria-busy=${running !== undefined}>${unrun > 0 ? words.toRun(unrun) : words.done(mean, pointsOf(assignment.questions))}</p>
      ${running && html`<progress aria-label=${words.progress} value=${run} max=${run + unrun}></progress>`}
      <div class="chips">${unrun > 0 ? html`<button class="primary" @click=${() => (running ? running.abort() : this.#attempt(marker.runPrograms()))}>${running ? words.stop : words.run}</button>` : nothing}
        <button class=${unrun > 0 ? "" : "primary"} @click=${() => this.#attempt(save())}>${words.export}</button></div></section>`;
  }

  #setAside() {
    const unread = marker.files.flatMap((file) =>
      "problem" in file ? html`<li><b>${file.path}</b><span>${file.problem}</span></li>` : [],
    );
    const unused = marker.register.setAside.map(
      ({ paper, reason }) =>
        html`<li><b>${paper.path}</b><span>${reason}</span><button @click=${() => this.#attempt(marker.choose(paper))}>${text.setAside.markAnyway}</button></li>`,
    );
    const files = unread.length + unused.length;
    return files > 0
      ? html`<h2>${text.setAside.title(files)}</h2><ul class="set-aside">${unread}${unused}</ul>`
      : nothing;
  }

  #draw(): void {
    const [
      {
        assignment,
        register: { papers },
      },
      opened,
    ] = [marker, this.#opened];
    const open = (paper: Paper) => {
      this.#opened = paper;
      this.#draw();
      this.view.querySelector("dialog")?.showModal();
    };
    render(
      html`${introduction(text.title, text.lede)}<div class="ways">${this.#assignment()}${this.#handIns()}${this.#marks()}</div>${this.#setAside()}
        ${assignment && papers.length > 0 ? [questionsView(assignment.questions, papers), studentsView(assignment.questions, papers, open)] : nothing}
        <dialog class="lesson" aria-labelledby="whose-work">${guard([opened, opened && unrunIn(opened).length], () => opened && paperView(opened))}</dialog>`,
      this.view,
    );
  }
}
