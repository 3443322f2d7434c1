// How the assignment that a student answered differs from the key. No paper counts until the lecturer has accepted each.
import { isSameQuestion, sorted } from "../homework/asked.ts";
import { shown } from "../markup/evaluate.ts";
import type { Key } from "./key.ts";
import type { Mark, Paper } from "./paper.ts";
import { markingText } from "./text.ts";
import { compared, wordsIn } from "./words.ts";

const text = markingText.changes;

export interface Change {
  /** It is the same for every paper that the same edit touches. */
  name: string;
  about: string;
  /** Whether the student had other numbers or another kind of question, so that this paper must be looked at by itself. */
  isOwn?: boolean;
  /** A reworded question, as the student saw it and as it is now. */
  wording?: { before: string; after: string };
}

const MOST_REMOVED = 100_000;
const NUMBER = /\d+(?:\.\d+)?/g;

const wordsOnlyIn = (one: string, other: string) =>
  compared(one, other).flatMap(({ word, isOwn }) => (isOwn ? [word] : []));

/** Whether each of these values stands in the text, in this order. */
function hasValues(words: string, values: string[]): boolean {
  const left = wordsIn(values.join(" "));
  for (const word of wordsIn(words)) if (word === left[0]) left.shift();
  return left.length === 0;
}

function changeTo({ question, variant, given }: Mark, number: number): Change | undefined {
  const { id, ask, marking } = question;
  if (!given) return { name: `added ${id}`, about: text.added(number) };
  const [before, after] = [given.asked, variant.asked];
  if (isSameQuestion(before, after)) return undefined;
  // Only an edited file has such a text, and comparing it word by word would hold up the page.
  if (before.length > after.length + MOST_REMOVED)
    return { name: `other ${id}`, about: text.different(number), isOwn: true };
  const wording = { before: sorted(before), after: sorted(after) };
  // An earlier release showed four digits of each value.
  const rounded = (words: string) => words.replace(NUMBER, (digits) => shown(Number(digits)));
  if (isSameQuestion(rounded(before), rounded(after)) && before.length < after.length)
    return { name: `rounded ${id}`, about: text.rounded(number), wording };
  const [gone, come] = [wordsOnlyIn(wording.before, wording.after), wordsOnlyIn(wording.after, wording.before)];
  const [name, values] = [JSON.stringify([id, gone, come]), ask.values(variant.readings)];
  // The prose may have a number that happens to be the new value, and then only the difference shows the change.
  const isRedealt =
    gone.some((word) => /\d/.test(word)) && wordsIn(values.join(" ")).some((word) => come.includes(word));
  const [asked = "", ...rest] = before.split("\n");
  const isSameKind =
    marking.type === "choice" ? rest.length > 1 : rest.join() === (marking.type === "program" ? marking.task : "");
  return isSameKind && !isRedealt && hasValues(asked, values)
    ? { name, about: text.reworded(number), wording }
    : { name, about: text.different(number), isOwn: true };
}

export function changesIn({ handIn, marks }: Paper, key: Key): Change[] {
  const { id, identity, title, source } = handIn.assignment;
  const changes = marks.flatMap((mark, index) => changeTo(mark, index + 1) ?? []);
  const further = handIn.answers
    .map(({ question }) => question)
    .filter((question) => !key.questions.some(({ id }) => id === question));
  if (further.length > 0) changes.push({ name: `further ${further}`, about: text.further(further) });
  if (identity === key.identity && key.sources?.includes(source) !== false) return changes;
  const sameTitle = !id && !key.sources ? text.noId : text.sameTitle;
  const other = { name: `${identity} for ${key.identity}`, about: title === key.title ? sameTitle : text.other(title) };
  const isAlike = marks.some(({ given }) => given) && !changes.some(({ isOwn }) => isOwn);
  return isAlike ? [other, ...changes] : [{ ...other, isOwn: true }];
}
