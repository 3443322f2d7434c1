// The entry point of lesson.js, which shows the lesson that is packed in an exported page.
import inter from "@fontsource-variable/inter/wght.css?inline";
import katex from "katex/dist/katex.min.css?inline";
import { html, render } from "lit";
import { Article } from "../course/article.ts";
import { marksOf, Progress } from "../course/progress.ts";
import { articleText } from "../course/text.ts";
import { REDRAW } from "../draw/canvas-view.ts";
import { prefersDark, themeToShow } from "../draw/preferences.ts";
import { onDrop } from "../storage/dropped-files.ts";
import lessonStyles from "../styles/lesson/index.css?inline";
import pageStyles from "../styles/page.css?inline";
import { pack } from "./files.ts";

function followTheme(): void {
  document.documentElement.dataset.theme = themeToShow("auto");
  document.dispatchEvent(new Event(REDRAW));
}

async function show(source: string): Promise<void> {
  document.head.append(
    Object.assign(document.createElement("style"), { textContent: inter + katex + pageStyles + lessonStyles }),
  );
  prefersDark.addEventListener("change", followTheme);
  followTheme();
  const article = new Article(source, { marks: marksOf(await Progress.load(), `exported=${document.title}`) });
  if (article.homework) onDrop(({ files: [file] }) => file && article.homework?.openFile(file));
  render(
    html`<main style="margin: 2rem 0">${article.element}</main><footer lang="en"><p>${articleText.exported}</p></footer>`,
    document.body,
  );
}

show(pack?.lesson ?? "");
