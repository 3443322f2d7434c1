// One HTML file that holds a whole lesson.
import type { Article } from "../course/article.ts";
import { textOf } from "../course/own-lessons.ts";
import { PACK_ID, type Pack } from "../embed/pack.ts";
import { copyToHandOut } from "../homework/student-copy.ts";
import { pythonFiles } from "../python/download.ts";
import { withCore } from "../toys/toy-state.ts";
import { quoted } from "../util/format.ts";
import { packedPage } from "./packed-page.ts";

/** An exported lesson with Python and all the data sets is far smaller. */
const MAX_PAGE_BYTES = 2 ** 27;

const noLesson = (name: string) => `${quoted(name)} is not a lesson that was exported here. Choose its Markdown file.`;

/** The source in a Markdown file, or in an exported page. */
export async function lessonIn(file: File): Promise<string> {
  if (!/\.html?$/i.test(file.name)) return textOf(file);
  const page = file.size > MAX_PAGE_BYTES ? "" : await file.text();
  const [, json = ""] = page.match(new RegExp(`<script type="application/json" id="${PACK_ID}">([^<]*)`)) ?? [];
  try {
    const { lesson }: Pack = JSON.parse(json);
    if (typeof lesson === "string") return lesson;
  } catch {}
  throw new Error(noLesson(file.name));
}

/** Of an assignment, the page holds only the student's copy. */
export async function exportLesson(article: Article, source: string): Promise<Blob> {
  const { title, lang, blocks } = article.lesson;
  const hasPython = blocks.some((block) => "marking" in block && block.marking.type === "program");
  const python = Object.entries(hasPython ? await pythonFiles() : {});
  // A link to another chapter or to the Lab then leads to the site that the lesson was exported from.
  const base = new URL(".", location.href).href;
  return packedPage({
    script: "lesson.js",
    core: "full.wasm",
    files: await article.files(),
    carried: Object.fromEntries(python.map(([name, bytes]) => [`python/${name}`, new Blob([bytes])])),
    pack: { query: "", lesson: await withCore((core) => copyToHandOut(source, core)) },
    title,
    lang,
    base,
  });
}
