// Finds where a link such as "#the-noise" leads.
import { quoted } from "../util/format.ts";
import type { Lesson } from "./blocks.ts";
import { Mistake } from "./fields.ts";
import { surveyOf } from "./survey.ts";

/** Editors differ in how they turn a heading's punctuation into a name, so only the letters and digits count. */
const lettersOf = (name: string) => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** A place in a lesson. Several headings may have one anchor, and `index` counts them from 0. */
export interface Place {
  anchor: string;
  index: number;
}

/** Gives a function that looks for a heading, then for a page of the site, and then for a block's id. */
export function placesIn(lesson: Lesson, pages: readonly string[]): (name: string) => Place | "page" | undefined {
  const [headings, seen] = [new Map<string, Place>(), new Map<string, number>()];
  for (const anchor of surveyOf(lesson).headings) {
    const index = seen.get(anchor) ?? 0;
    seen.set(anchor, index + 1);
    // As on GitHub, the second heading "Exercises" is "exercises-1".
    const name = index > 0 ? `${anchor}-${index}` : anchor;
    for (const key of [name, ` ${lettersOf(name)}`]) if (!headings.has(key)) headings.set(key, { anchor, index });
  }
  const ids = new Set(lesson.blocks.map(({ id }) => id));
  return (name) =>
    headings.get(name) ??
    headings.get(` ${lettersOf(name)}`) ??
    (pages.includes(name) ? "page" : ids.has(name) ? { anchor: name, index: 0 } : undefined);
}

export function deadLinks(lesson: Lesson, pages: readonly string[]): Mistake[] {
  const [placeOf, { links, headings }] = [placesIn(lesson, pages), surveyOf(lesson)];
  const remedy = headings[0] ? `Write a heading’s words with hyphens, as in #${headings[0]}.` : "Add a heading for it.";
  return links
    .filter(({ name }) => !placeOf(name))
    .map(({ name, line }) => new Mistake(line, `No heading or block is named ${quoted(name)}. ${remedy}`));
}
