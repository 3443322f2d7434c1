// A lesson's blocks as they are written, for the views that make another text from its source.
import { Fields } from "./fields.ts";
import { readFrontMatter, withPlainLineEnds } from "./front-matter.ts";
import { commentsIn, tokensOf } from "./markdown.ts";
import { kindOf } from "./read-lesson.ts";

export interface Fence {
  kind: string;
  /** Its first line, and the one after its last. */
  start: number;
  end: number;
  content: string;
}

export function fencesOf(source: string): Fence[] {
  const { body, bodyLine } = readFrontMatter(withPlainLineEnds(source));
  return tokensOf(body).flatMap((token) => {
    const [kind, [start = 0, end = 0] = []] = [kindOf(token), token.map?.map((line) => line + bodyLine)];
    return kind ? [{ kind, start, end, content: token.content }] : [];
  });
}

export const fieldsOf = ({ content, start }: Fence) => new Fields(content, start);

/** A line that is indented by four spaces cannot close the block. */
export const fieldAsText = ({ name, value }: { name: string; value: string | number }) =>
  `${name}: ${String(value).replace(/\n(?=.)/g, "\n    ")}`;

export const fenceAsText = (kind: string, lines: string[]) => [`\`\`\`${kind}`, ...lines, "```"].join("\n");

/** The source with some of its blocks written anew, in the order of the fences. An empty text takes one out. */
export function withFences(source: string, fences: Fence[], texts: (string | undefined)[]): string {
  const lines = withPlainLineEnds(source).split("\n");
  // Working from the end leaves the earlier lines where they are.
  for (const [index, { start, end }] of [...fences.entries()].reverse()) {
    const text = texts[index];
    if (text !== undefined) lines.splice(start - 1, end - start, ...(text ? [text] : []));
  }
  return lines.join("\n");
}

export function withoutComments(source: string): string {
  const lines = withPlainLineEnds(source).split("\n");
  const { body, bodyLine } = readFrontMatter(lines.join("\n"));
  for (const { map } of commentsIn(body).reverse()) if (map) lines.splice(map[0] + bodyLine - 1, map[1] - map[0]);
  return lines.join("\n");
}
