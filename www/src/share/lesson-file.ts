// One HTML file that holds a whole lesson.

import { filesOfLessons } from "../course/run-setup.ts";
import type { Pack } from "../embed/pack.ts";
import { questionsOf } from "../homework/homework.ts";
import { copyToHandOut } from "../homework/student-copy.ts";
import { library } from "../lessons/index.ts";
import type { Lesson } from "../markup/blocks.ts";
import { readLesson } from "../markup/read-lesson.ts";
import { isDeck } from "../markup/slides.ts";
import { pythonFiles } from "../python/download.ts";
import { withCore } from "../toys/toy-state.ts";
import { packedPage } from "./packed-page.ts";

const NO_PYTHON = "This file must carry Python, which could not be downloaded. Connect to a network, and try again.";

export async function pythonFor(lessons: Lesson[]): Promise<Record<string, Blob>> {
  const blocks = lessons.flatMap(({ blocks }) => blocks);
  const hasPython = blocks.some((block) => "marking" in block && block.marking.type === "program");
  const explain = (cause: unknown) => Promise.reject(new Error(NO_PYTHON, { cause }));
  const python = Object.entries(hasPython ? await pythonFiles().catch(explain) : {});
  return Object.fromEntries(python.map(([name, bytes]) => [`python/${name}`, new Blob([bytes])]));
}

export const LESSON_PAGE = { script: "lesson.js", core: "full.wasm" } as const;

/** In an exported page, a link to another chapter or to the Lab leads to the site that it was exported from. */
export const siteAddress = () => new URL(".", location.href).href;

/** Of an assignment, the page holds only the student's copy, unless it is to be the lecturer's own. */
export async function exportLesson(source: string, asked?: Pack["view"], withKey = false): Promise<Blob> {
  const lesson = readLesson(source, library);
  const view = asked ?? (isDeck(lesson) && !questionsOf(lesson)[0] ? "slides" : undefined);
  return packedPage({
    ...LESSON_PAGE,
    files: await filesOfLessons([lesson]),
    // No program is run on a slide.
    carried: await pythonFor(view === "slides" || view === "part" ? [] : [lesson]),
    pack: { query: "", view, lesson: withKey ? source : await withCore((core) => copyToHandOut(source, core)) },
    title: lesson.title,
    lang: lesson.lang,
    base: siteAddress(),
  });
}
