// The chapters, in the order of the course. Each is a Markdown file, as a lecturer's own lesson is.
import { readFrontMatter, skim, withPlainLineEnds } from "../markup/front-matter.ts";
import type { Library } from "../markup/read-lesson.ts";
import { glossary } from "./glossary.ts";
import { runSymbols } from "./run-symbols.ts";

const ORDER = [
  "pictures",
  "bayes",
  "gibbs",
  "why-gibbs",
  "mixing",
  "digits",
  "denoising",
  "stuck",
  "layers",
  "coins",
  "why-em",
  "em",
  "prior",
  "handwriting",
  "personality",
  "all-at-once",
];

const sources = import.meta.glob<string>("./chapters/*.md", { query: "?raw", import: "default", eager: true });

// The annotation keeps the chapters, and their solutions, out of an exported lesson.
export const chapters = /* @__PURE__ */ ORDER.map((id) => {
  const source = withPlainLineEnds(sources[`./chapters/${id}.md`] ?? "");
  const { head, body } = readFrontMatter(source);
  return { ...head, id, source, ...skim(body) };
});

export type Chapter = (typeof chapters)[number];

export const library: Library = { glossary, runSymbols };
