// Deals each student a variant of a question. A change to the dealing would put every hand-in out of date.
import type { Combination, QuestionBlock } from "../markup/blocks.ts";
import { checkQuestion } from "../markup/check.ts";
import { numberOf } from "../markup/evaluate.ts";
import { atLine, Mistake } from "../markup/fields.ts";
import type { Core } from "../protocol/toys.ts";
import { type Readings, readingsOf } from "../util/readings.ts";
import { variantText as text } from "./text.ts";

export interface Variant {
  readings: Readings;
  /** The question in this variant's words. It changes if and only if what the student reads does. */
  asked: string;
  /** The order in which its options are shown, by their places in the source. */
  order: number[];
  /** The seed of a task's cases. */
  seed: number;
}

/** Two ids are one student's if they differ only in case, spaces or the width of their characters. */
export const plainId = (id: string) =>
  id
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");

/** A whole number below 2³². Each character is mixed in by MurmurHash3's finaliser, so that similar ids give unrelated numbers. */
function hash(words: string): number {
  let state = 0;
  for (let index = 0; index < words.length; index++) {
    state = (state + 0x9e3779b9) ^ words.charCodeAt(index);
    state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
    state ^= state >>> 16;
  }
  return state >>> 0;
}

/** Gives nothing if the combination fails a requirement. */
async function readingsAt(
  question: QuestionBlock,
  { settings, values }: Combination,
  core: Core,
): Promise<Readings | undefined> {
  const { toy, requirements } = question;
  const ofToy = toy && readingsOf(toy.symbols, { settings, report: await toy.solve(settings, core) });
  const readings = { ...values, ...ofToy };
  const isMet = requirements.every(({ expression, line }) => atLine(line, () => numberOf(expression, readings)));
  return isMet ? readings : undefined;
}

const noVariant = ({ requirements, line }: QuestionBlock) => new Mistake(requirements[0]?.line ?? line, text.none);

/**
 * Each student ranks the combinations in an order of their own, and gets the first that meets the requirements. So
 * ruling one out changes the variant only of those who had it.
 */
export async function deal(question: QuestionBlock, student: string, core: Core): Promise<Variant> {
  const { id, combinations, marking, ask } = question;
  const draw = (purpose: string) => hash(`${plainId(student)}\n${id}\n${purpose}`);
  const ranked = <Item>(items: Item[], nameOf: (item: Item) => string) =>
    items
      .map((item) => ({ item, rank: draw(nameOf(item)) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  const options = marking.type === "choice" ? marking.options.map(({ text }) => text) : [];
  for (const combination of ranked(combinations, ({ name }) => name)) {
    const readings = await readingsAt(question, combination, core);
    if (!readings) continue;
    const parts = [ask.text(readings), ...options, ...(marking.type === "program" ? [marking.task] : [])];
    return {
      readings,
      asked: parts.map((part) => part.replace(/\s+/g, " ")).join("\n"),
      order: ranked([...options.keys()], String),
      seed: draw("cases") % 100_000,
    };
  }
  throw noVariant(question);
}

export interface Survey {
  variants: number;
  /** For a number, the right answer of each variant. */
  answers: number[];
}

/** Works out every variant, and throws a `Mistake` if one is degenerate, or if one answer would do for most of them. */
export async function survey(question: QuestionBlock, core: Core): Promise<Survey> {
  const { marking, combinations, ask } = question;
  const examine = async (combination: Combination) => {
    try {
      const readings = await readingsAt(question, combination, core);
      if (!readings) return [];
      checkQuestion(question, readings);
      const answer = marking.type === "number" ? numberOf(marking.answer.expression, readings) : undefined;
      return [{ asked: ask.text(readings), answer }];
    } catch (error) {
      const { line = question.line, message } = error as Partial<Mistake>;
      throw new Mistake(line, combination.name ? text.inVariant(combination.name, String(message)) : String(message));
    }
  };
  const variants = (await Promise.all(combinations.map(examine))).flat();
  const answers = variants.flatMap(({ answer }) => answer ?? []);
  if (variants.length === 0) throw noVariant(question);
  if (marking.type === "number" && combinations.length > 1) {
    const isNear = (a = 0, b = 0) => Math.abs(a - b) <= marking.within;
    const byText = new Map(variants.map(({ asked, answer }) => [asked, answer]));
    if (variants.some(({ asked, answer }) => !isNear(answer, byText.get(asked))))
      throw new Mistake(question.line, text.untold);
    if (answers.some((answer) => answers.filter((other) => isNear(answer, other)).length > answers.length / 2))
      throw new Mistake(marking.answer.line, text.alike);
  }
  return { variants: variants.length, answers };
}
