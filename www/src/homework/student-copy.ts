// Makes the copy of an assignment that is handed out. Each question is written afresh from what a student sees of it,
// since even `set` and `require` can give its answer away.
import { library } from "../lessons/index.ts";
import type { Lesson, QuestionBlock } from "../markup/blocks.ts";
import {
  type Fence,
  fenceAsText,
  fencesOf,
  fieldAsText,
  fieldsOf,
  withFences,
  withoutComments,
} from "../markup/fences.ts";
import type { Fields } from "../markup/fields.ts";
import { MAX_LESSON_BYTES, withField } from "../markup/front-matter.ts";
import { INLINE_NUMBER } from "../markup/markdown.ts";
import { readLesson } from "../markup/read-lesson.ts";
import { surveyOf } from "../markup/survey.ts";
import type { Core } from "../protocol/toys.ts";
import { oneLine } from "./asked.ts";
import { studentCopyText as text } from "./text.ts";
import { variantsOf } from "./variants.ts";

/** Whether it is an assignment with its answers. */
export const isKey = ({ blocks }: Lesson) => blocks.some((block) => "hasKey" in block && block.hasKey);

/** The same source as another assignment. */
export function withNewId(source: string): string {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0"));
  return withField(source, "id", digits.join(""));
}

const fieldOf = (name: string, value: string | number) => fieldAsText({ name, value });

async function handedOut(question: QuestionBlock, fields: Fields, core: Core): Promise<string> {
  const { id, points, marking, assignment } = question;
  let place = 0;
  const ask = fields.required("ask").value.replace(INLINE_NUMBER, () => `{{ value[${++place}] }}`);
  const variants = (await variantsOf(question, core)).map(
    ({ name, values }) => `variant: ${JSON.stringify(values)}${name && !assignment ? `\nname: ${name}` : ""}`,
  );
  const options = marking.type === "choice" ? marking.options.map(({ text }) => oneLine(text)) : [];
  return fenceAsText("question", [
    fieldOf("id", id),
    fieldOf("points", points),
    fieldOf("ask", ask),
    ...(marking.type === "number" ? [fieldOf("within", marking.within)] : []),
    ...(marking.type === "program" ? [fieldOf("task", marking.task)] : []),
    ...(marking.type === "written" ? [fieldOf("written", "yes")] : []),
    ...options.sort().map((option) => fieldOf("option", option)),
    ...fields.all("hint").map(({ value }) => fieldOf("hint", value)),
    ...[...new Set(variants)].sort(),
  ]);
}

const withoutNotes = (slide: Fence) =>
  fenceAsText("slide", fieldsOf(slide).all("id", "title", "minutes").map(fieldAsText));

/** A lesson with no key is its own copy. A block that cannot be read is left out, since it may hold an answer. */
export async function studentCopy(source: string, core: Core): Promise<string> {
  const lesson = readLesson(source, library);
  if (!isKey(lesson)) return source;
  const rewritten = (fence: Fence) => {
    const block = lesson.blocks.find(({ line }) => line >= fence.start && line < fence.end);
    if (block?.kind === "question") return handedOut(block, fieldsOf(fence), core);
    // A speaker's notes may give an answer away.
    if (block?.kind === "slide") return withoutNotes(fence);
    return block?.kind === "broken" || fence.kind === "question" || /^```/m.test(fence.content) ? "" : undefined;
  };
  const fences = fencesOf(source);
  const copy = withFences(source, fences, await Promise.all(fences.map(rewritten)));
  return withField(withoutComments(copy), "copy", "student");
}

/** The same, if it is small enough for students to open. A block with a mistake could be a question, answer and all. */
export async function copyToHandOut(source: string, core: Core): Promise<string> {
  const lesson = readLesson(source, library);
  const [mistake] = [...lesson.mistakes, ...(isKey(lesson) ? surveyOf(lesson).flaws : [])];
  if (mistake) throw new Error(text.mendFirst(mistake.line, mistake.message));
  const copy = await studentCopy(source, core);
  if (new Blob([copy]).size > MAX_LESSON_BYTES) throw new Error(text.tooLarge);
  return copy;
}
