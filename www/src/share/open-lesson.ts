// Reads the lesson in a file that the reader has chosen or dropped.
import { keepLesson, textOf } from "../course/own-lessons.ts";
import { PACK_ID, type Pack } from "../embed/pack.ts";
import { quoted } from "../util/format.ts";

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

/** Keeps the lesson in such a file. Resolves to its name. */
export const keepFile = async (file: File) => keepLesson(file.name.replace(/\.html?$/i, ".md"), await lessonIn(file));
