// The texts of an assignment, as a student sees it.
import type { Survey } from "../homework/variants.ts";
import { shown } from "../markup/evaluate.ts";
import type { Student } from "../storage/records.ts";
import { count, plural, quoted } from "../util/format.ts";

const listOf = (numbers: number[]) => new Intl.ListFormat("en-GB").format(numbers.map(String));

export const homeworkText = {
  title: (number: number, points: number) => `Question ${number} · ${plural(points, "point")}`,
  idFirst: "Give your student id above, to see your version of this question.",
  dealing: "Working out your version…",
  notDealt: (problem: string) => `This question could not be made. ${problem}`,
  readAs(typed: string, given: number, within: number) {
    if (!typed.trim()) return within > 0 ? `To within ${shown(within)}. A sum such as 3/8 will do.` : "";
    return Number.isFinite(given) ? `Read as ${shown(given)}.` : "That is not a number. Try 0.25, −1.5 or 3/8.";
  },
  hint: "Hint",
  stale: "This question has changed since you answered it. Look over your answer.",
  keep: "It still stands",
  forLecturer({ variants = 0, answers = [] }: Partial<Survey> = {}) {
    const range =
      answers.length > 1 ? `, with answers from ${shown(Math.min(...answers))} to ${shown(Math.max(...answers))}` : "";
    return `Students are not shown this. ${variants > 1 ? `There are ${count(variants)} variants${range}.` : ""}`;
  },

  who: "Who you are",
  why: "Your id picks your version of each question, so type it just as your lecturer has it. Nothing is sent anywhere.",
  id: "Student id",
  name: "Name",
  begin: "Begin",
  workingAs: ({ id, name }: Student) =>
    `You are working as ${name ? `${name} (${id})` : id}. Your answers are kept in this browser as you type.`,
  change: "Not you, or a wrong id?",
  open: "Carry on from a hand-in file",
  notOpened: (name: string, problem: string) => `${quoted(name)} could not be opened. ${problem}`,
  otherAssignment: (title: string) => `It belongs to ${quoted(title)}. Open that assignment first.`,
  opened: (saved: string) =>
    `Your answers from ${new Date(saved).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" })} are open.`,
  undo: "Undo",

  handIn: "Hand it in",
  tally: (blank: number[], questions: number, points: number) =>
    blank.length === 0
      ? `You have answered every question. They are worth ${plural(points, "point")}.`
      : `You have answered ${questions - blank.length} of ${plural(questions, "question")}. Still blank: ${listOf(blank)}.`,
  lookOver: (stale: number[]) => `Look over these, which have changed: ${listOf(stale)}.`,
  how: "One file holds your answers and your code. Give it to your lecturer, or drop it on this site on another computer to carry on.",
  save: "Save my hand-in",
  saved: "The file is in your downloads. Saving does not send it: that is for you to do.",
  notSaved: (problem: string) => `The hand-in could not be saved. ${problem}`,
};
