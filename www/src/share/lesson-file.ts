// One HTML file that holds a whole lesson.
import type { Article } from "../course/article.ts";
import { pythonFiles } from "../python/download.ts";
import { packedPage } from "./packed-page.ts";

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
    pack: { query: "", lesson: source },
    title,
    lang,
    base,
  });
}
