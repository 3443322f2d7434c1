// An answer is kept with the text that was asked: the question on one line, and then a line for each option or for the
// task. A choice is an option's place in that text, so it means the same however the options are ordered later.
import type { Answer } from "../storage/records.ts";

export const oneLine = (text: string) => text.replace(/\s+/g, " ");

const optionsIn = (asked: string) => asked.split("\n").slice(1);

/** Lecturers tend to write the right option first, so what reaches a student has them sorted. */
export function sorted(asked: string): string {
  const [question, ...options] = asked.split("\n");
  return [question, ...options.sort()].join("\n");
}

/** The order of the options does not matter, since each student sees them in an order of their own. */
export const isSameQuestion = (one: string, other: string) => sorted(one) === sorted(other);

/**
 * An earlier answer, as an answer to what is asked now. A choice follows its option, even through a rewording if that
 * is the only one, and is empty if the option has gone.
 */
export function answerTo(asked: string, given: Answer | undefined): string {
  if (!given) return "";
  const [before, now] = [optionsIn(given.asked), optionsIn(asked)];
  if (given.asked === asked || (before.length < 2 && now.length < 2)) return given.answer;
  const chosen = before.find((_, place) => String(place) === given.answer);
  if (chosen === undefined) return "";
  if (now.includes(chosen)) return String(now.indexOf(chosen));
  const [gone, come] = [before.filter((one) => !now.includes(one)), now.filter((one) => !before.includes(one))];
  return gone.length === 1 && come.length === 1 ? String(now.indexOf(come[0] as string)) : "";
}

/** An answer in words, which for a choice are those of its option. */
export function givenText({ asked, answer }: Answer = { asked: "", answer: "" }): string {
  const options = optionsIn(asked);
  return options.length < 2 ? answer : (options[Number.parseInt(answer, 10)] ?? "");
}

export const inPlainOrder = (given: Answer): Answer => ({
  asked: sorted(given.asked),
  answer: answerTo(sorted(given.asked), given),
});
