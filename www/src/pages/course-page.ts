// The course: its contents, or one lesson.
import "../styles/course.css";
import "../styles/lesson/index.css";
import { html, nothing, render } from "lit";
import { Article } from "../course/article.ts";
import { addressOf, contents } from "../course/contents.ts";
import { homeworkText } from "../course/homework-text.ts";
import { keepLesson } from "../course/own-lessons.ts";
import { marksOf, Progress } from "../course/progress.ts";
import { contentsText, articleText as text } from "../course/text.ts";
import { readHandIn } from "../homework/hand-in.ts";
import { assignments, type Chapter, chapters } from "../lessons/index.ts";
import { placeOfPart } from "../lessons/released.ts";
import { embedToy, findLesson, type LessonSource } from "./lesson-source.ts";
import { introduction, type Page, type Site } from "./page.ts";
import { pageText } from "./text.ts";

const progress = Progress.load();

/** The lesson that was read last. It is kept with its runs, so that a reader can go to the Lab and come back to it. */
let latest: { found: LessonSource; article: Article; address?: string; scrolled?: number } | undefined;

addEventListener("scroll", () => {
  if (latest?.article.element.isConnected && latest.address === location.hash) latest.scrolled = scrollY;
});

function neighbours(chapter: Chapter) {
  const index = chapters.indexOf(chapter);
  const link = (other: Chapter | undefined, label: string, kind: string) =>
    other &&
    html`<a class=${kind} href=${addressOf(other)}><small class="direction">${label}</small>${other.title}</a>`;
  return html`<nav class="neighbours" aria-label=${text.course}>${link(chapters[index - 1], text.previous, "previous")}
    ${link(chapters[index + 1], text.next, "next") ?? html`<a class="next" href="#course">${text.finish}</a>`}</nav>`;
}

function lessonPage({ chapter, origin, query }: LessonSource, article: Article) {
  return html`<p class="crumbs">
      <span><a href="#course">${text.course}</a>${chapter && ` · ${chapter.track} · ${text.chapterOf(chapters.indexOf(chapter), chapters.length)}`}</span>
      <a href="#teach?${query}">${text.edit}</a>
    </p>
    ${origin ? html`<p class="notice not-ours">${text.notOurs(origin)}</p>` : nothing}
    ${article.element}${chapter && neighbours(chapter)}`;
}

/** Opens a hand-in in its assignment: the one on the screen if it has that title, and otherwise the one in the file. */
export async function openHandIn(file: File, site: Site): Promise<void> {
  const handIn = await readHandIn(file).catch((cause: Error) => {
    throw new Error(homeworkText.notOpened(file.name, cause.message), { cause });
  });
  const { title, source } = handIn.assignment;
  if (!latest?.article.element.isConnected || latest.article.lesson.title !== title) {
    const lesson = assignments.find((ours) => ours.source === source)?.id;
    await site.go(
      `#course?${new URLSearchParams(lesson ? { lesson } : { file: await keepLesson(`${title}.md`, source) })}`,
    );
  }
  await latest?.article.homework?.open(handIn);
  latest?.article.element.querySelector(".homework")?.scrollIntoView({ block: "center" });
}

export class CoursePage implements Page {
  readonly view = document.createElement("div");
  readonly #site: Site;

  constructor(site: Site) {
    this.#site = site;
  }

  async enter(query: string): Promise<void> {
    const [address, parameters] = [location.hash, new URLSearchParams(query)];
    const [chapter, anchor = parameters.get("at")] =
      placeOfPart(parameters.get("lesson") ?? "", parameters.get("part") ?? "") ?? [];
    if (chapter) parameters.set("lesson", chapter);
    const found = await findLesson(parameters).catch((error: Error) =>
      this.#site.notify({ text: error.message, alarm: true }),
    );
    const marks = await progress;
    if (address !== location.hash) return;
    const wasShowing = this.view.hasChildNodes();
    if (!found) {
      render(html`${introduction(contentsText.heading, contentsText.lede)}${contents(marks)}`, this.view);
      return scrollTo(0, 0);
    }
    if (found.query !== latest?.found.query || found.source !== latest.found.source)
      latest = {
        found,
        article: new Article(found.source, {
          marks: marksOf(marks, found.chapter?.id ?? found.query),
          embed: embedToy,
        }),
      };
    const { article, scrolled = 0 } = latest;
    const isBack = latest.address === address;
    latest.address = address;
    document.title = `${article.lesson.title} · ${pageText.name}`;
    render(lessonPage(found, article), this.view);
    // Moving the focus makes a screen reader announce the new page, and lets the Tab key carry on from there.
    if (wasShowing) article.element.querySelector("h1")?.focus({ preventScroll: true });
    const place = anchor ? article.find(anchor) : undefined;
    scrollTo(0, isBack ? scrolled : 0);
    if (place && !isBack) {
      place.scrollIntoView();
      await article.settled();
      if (address === location.hash) place.scrollIntoView();
    }
    const mistakes = found.origin ? await article.mistakes() : [];
    if (mistakes.length > 0 && address === location.hash)
      this.#site.notify({ text: text.hasMistakes(mistakes), alarm: true });
  }
}
