// The course: its list of lessons and its glossary, or one lesson.
import "../styles/course.css";
import { html, render } from "lit";
import { addressOf, LessonView } from "../course/lesson-view.ts";
import { Progress } from "../course/progress.ts";
import { courseText as text } from "../course/text.ts";
import { glossary } from "../lessons/glossary.ts";
import { lessons } from "../lessons/index.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { introduction, type Page, type Site } from "./page.ts";
import { pageText } from "./text.ts";

function contents(progress: Progress) {
  const item = (lesson: Lesson, index: number) => {
    const tally = progress.tally(lesson);
    return html`<li><a href=${addressOf(lesson)} class=${tally.solved === tally.exercises ? "done" : ""}>
      <span class="number">${index + 1}</span><b>${lesson.title}</b><span>${lesson.summary}</span><small>${text.tally(tally)}</small>
    </a></li>`;
  };
  const meanings = Object.entries(glossary).sort(([a], [b]) => a.localeCompare(b));
  return html`${introduction(text.heading, text.lede)}
    <ol class="contents">${lessons.map(item)}</ol>
    <h2>${text.glossary}</h2>
    <dl class="glossary">${meanings.map(([term, meaning]) => html`<div><dt>${term}</dt><dd>${meaning}</dd></div>`)}</dl>`;
}

export class CoursePage implements Page {
  readonly view = document.createElement("div");
  readonly #site: Site;
  readonly #progress = Progress.load();
  #lesson: LessonView | undefined;

  constructor(site: Site) {
    this.#site = site;
  }

  async #draw(): Promise<void> {
    const progress = await this.#progress;
    render(this.#lesson?.view() ?? contents(progress), this.view);
  }

  async enter(query: string): Promise<void> {
    const parameters = new URLSearchParams(query);
    const progress = await this.#progress;
    const before = this.#lesson;
    const lesson = lessons.find(({ id }) => id === parameters.get("lesson"));
    if (!lesson && parameters.has("lesson")) this.#site.notify({ text: text.noLesson, alarm: true });
    if (lesson !== before?.lesson) this.#lesson = lesson && new LessonView(lesson, progress, () => this.#draw());
    const part = Number(parameters.get("part") ?? 1) - 1;
    this.#lesson?.show(lesson?.parts[part] ? part : 0);
    if (lesson) document.title = `${lesson.title} · ${pageText.name}`;
    await this.#draw();
    if (before?.lesson !== lesson) scrollTo(0, 0);
    // Moving the focus to the new part makes a screen reader announce it, and lets the Tab key carry on from there.
    if (before) this.view.querySelector<HTMLElement>(".card h2")?.focus();
  }
}
