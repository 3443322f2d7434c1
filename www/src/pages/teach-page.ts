// The page for lecturers: ways to take the site into a class, and the editor of lessons.
import "../styles/course.css";
import "../styles/lesson/index.css";
import "../styles/weeks.css";
import { html, nothing, render } from "lit";
import { Editor } from "../course/editor.ts";
import { fetchText } from "../course/fetch-lesson.ts";
import { handOutText } from "../course/hand-out-text.ts";
import { keepLesson } from "../course/own-lessons.ts";
import { weeksText } from "../course/text.ts";
import { weeksView } from "../course/weeks-view.ts";
import { isKey } from "../homework/student-copy.ts";
import { assignments } from "../lessons/assignments/index.ts";
import example from "../lessons/example.md?raw";
import { chapters, library } from "../lessons/index.ts";
import { shippedLesson } from "../lessons/shipped.ts";
import { readLesson } from "../markup/read-lesson.ts";
import { exportCourse } from "../share/course-file.ts";
import { exportLesson } from "../share/lesson-file.ts";
import { keepFile } from "../share/open-lesson.ts";
import { storage } from "../storage/storage.ts";
import { toyNames, toys } from "../toys/index.ts";
import { ToyState } from "../toys/toy-state.ts";
import { embedPart, embedToy, findLesson } from "./lesson-source.ts";
import { introduction, type Page, type Site } from "./page.ts";
import { savingButton } from "./take-away.ts";
import { teachText as text } from "./teach-text.ts";

export class TeachPage implements Page {
  readonly view = Object.assign(document.createElement("div"), { className: "teach" });
  readonly #site: Site;
  /** The lesson that was deleted last, so that it can be brought back. */
  #deleted: { name: string; source: string } | undefined;

  constructor(site: Site) {
    this.#site = site;
  }

  #attempt(work: Promise<unknown>): void {
    work.catch((error: Error) => this.#site.notify({ text: error.message, alarm: true }));
  }

  async #kept() {
    const change = (work: Promise<unknown>, deleted?: { name: string; source: string }) => {
      this.#deleted = deleted;
      this.#attempt(work.then(() => this.#drawOverview()));
    };
    const item = ([name, source]: [string, string]) => {
      const query = new URLSearchParams({ file: name });
      return html`<li><a href="#course?${query}">${name}</a><a href="#teach?${query}">${text.edit}</a>
        <button aria-label=${text.deleteOne(name)} @click=${() => change(storage.delete(`lesson:${name}`), { name, source })}>${text.delete}</button></li>`;
    };
    const deleted = this.#deleted;
    return html`<ul class="kept-lessons">${(await storage.lessons()).map(item)}</ul>
      ${deleted ? html`<p role="status">${text.deleted(deleted.name)} <button @click=${() => change(keepLesson(deleted.name, deleted.source))}>${text.undo}</button></p>` : nothing}`;
  }

  async #drawOverview(): Promise<void> {
    const address = location.hash;
    const kept = await this.#kept();
    if (address !== location.hash) return;
    const go = (page: string, parameters: Record<string, string>) =>
      this.#site.go(`#${page}?${new URLSearchParams(parameters)}`);
    const openFile = ({ target }: Event) => {
      const [file] = (target as HTMLInputElement).files ?? [];
      if (file) this.#attempt(keepFile(file).then((name) => go("course", { file: name })));
    };
    const openAddress = (event: SubmitEvent) => {
      event.preventDefault();
      const from = String(new FormData(event.target as HTMLFormElement).get("from"));
      // This is where a link for a class is made, so no key gets past it, with an id or without.
      const open = async () => {
        const found = await findLesson(new URLSearchParams({ from }));
        if (found && isKey(readLesson(found.source, library))) throw new Error(handOutText.keyAtAddress);
        await go("course", { from });
      };
      this.#attempt(open());
    };
    const toy = (name: keyof typeof toys) =>
      html`<button aria-haspopup="dialog" @click=${() => embedToy(new ToyState(name, {}), toys[name].controls)}>${toys[name].title}</button>`;
    render(
      html`${introduction(text.title, text.lede, savingButton(text.download, this.#site, text.downloadName, "html", exportCourse))}
      <h2>${weeksText.title}</h2><p class="about">${text.aboutDownload}</p>
      ${weeksView({ titleOf: (id) => shippedLesson(id)?.title ?? id, slidesAt: (id) => `lecture.html?lesson=${id}`, canEdit: true })}
      <h2>${text.yourOwn}</h2>
      <div class="ways">
        <section><h3>${text.write.title}</h3><p>${text.write.body}</p>
          <p><a class="primary" href="#teach?example">${text.write.example}</a></p>
          <div class="chips">${chapters.map(({ id, title, track }) => html`<a href="#teach?lesson=${id}" title=${track}>${title}</a>`)}</div></section>
        <section><h3>${text.homework.title}</h3><p>${text.homework.body}</p>
          <div class="chips">${assignments.map(({ id, title }) => html`<a href="#teach?lesson=${id}">${text.homework.start(title)}</a>`)}</div>
          <p><a class="primary" href="#mark">${text.homework.mark}</a></p>
          <p>${text.homework.caveat}</p></section>
        <section><h3>${text.open.title}</h3><p>${text.open.body}</p>
          <label>${text.open.file} <input type="file" accept=".md,.markdown,.html,text/markdown" @change=${openFile} /></label>
          <form @submit=${openAddress}><label>${text.open.address} <input name="from" type="url" required placeholder="https://…/lesson.md" /></label><button>${text.open.go}</button></form>
          ${kept}</section>
        <section><h3>${text.slides.title}</h3><p>${text.slides.body}</p><div class="chips">${toyNames.map(toy)}</div></section>
      </div>`,
      this.view,
    );
  }

  async enter(query: string): Promise<void> {
    const [address, parameters] = [location.hash, new URLSearchParams(query)];
    if (parameters.has("from")) this.#site.notify({ text: fetchText.fetching, alarm: false });
    const found = parameters.has("example")
      ? { name: "example.md", source: example }
      : await findLesson(parameters).catch((error: Error) => this.#site.notify({ text: error.message, alarm: true }));
    if (address !== location.hash) return;
    if (found && parameters.has("from")) this.#site.notify(undefined);
    scrollTo(0, 0);
    if (!found) return this.#drawOverview();
    // A copy of our practice is somebody's homework.
    const [name, source] =
      "assignment" in found && found.assignment
        ? [found.name.replace("practice", "homework"), found.source.replace(/^title: Practice/m, "title: Homework")]
        : [found.name, found.source];
    const editor: Editor = new Editor(name, source, parameters.has("file") && !parameters.has("copy"), {
      embed: embedToy,
      embedPart,
      exportPage: exportLesson,
      kept: (file) =>
        editor.element.isConnected && history.replaceState(null, "", `#teach?${new URLSearchParams({ file })}`),
    });
    render(editor.element, this.view);
  }
}
