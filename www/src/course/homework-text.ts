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
  answerNotKept: "This browser could not keep this answer. Save your hand-in before you close the page.",
  hint: "Hint",
  stale: "This question has changed since you answered it. Look over your answer.",
  answerGone: (answer: string) =>
    `This question has changed, and your answer ${quoted(answer)} no longer fits it. Answer it again.`,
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
  workingAs: ({ id, name }: Student) => `You are working as ${name ? `${name} (${id})` : id}.`,
  kept: "Your answers are kept in this browser as you type.",
  notKept:
    "This browser is not keeping your answers, so they last only as long as this tab. Save your hand-in before you close it, and carry on from that file.",
  preview: "This is a preview, so no answer is kept.",
  correct: "Correct my id or name",
  correcting:
    "Your answers will come with you. Your id picks the numbers in each question, so some may need another look.",
  confirmCorrection: "Correct it",
  corrected: (earlier: string, stayed: number) =>
    `Your answers have come with you. Look over any whose question has changed, and save your hand-in again.${
      stayed > 0
        ? ` This id had its own answers to ${plural(stayed, "question")}, which it keeps. What you typed for those is still under the id ${quoted(earlier)}.`
        : ""
    }`,
  someoneElse: "Not you?",
  cancel: "Cancel",
  open: "Carry on from a hand-in file",
  notOpened: (name: string, problem: string) => `${quoted(name)} could not be opened. ${problem}`,
  otherAssignment: (title: string) => `It belongs to another assignment, ${quoted(title)}. Open that one first.`,
  opened: (saved: string) =>
    `Your answers from ${new Date(saved).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" })} are open.`,
  undo: "Undo",

  handIn: "Hand it in",
  tally: (blank: number[], questions: number, points: number) =>
    blank.length === 0
      ? `You have answered every question. They are worth ${plural(points, "point")}.`
      : `You have answered ${questions - blank.length} of ${plural(questions, "question")}. Still blank: ${listOf(blank)}.`,
  lookOver: (stale: number[]) => `Look over these, which have changed: ${listOf(stale)}.`,
  unread: (unread: number[]) => `These cannot be read as numbers, and would earn nothing: ${listOf(unread)}.`,
  how: "One file holds your answers and your code. Give it to your lecturer, or drop it on this site on another computer to carry on.",
  save: "Save my hand-in",
  saved: "The file is in your downloads. Saving does not send it: that is for you to do.",
  notSaved: (problem: string) => `The hand-in could not be saved. ${problem}`,
};

const counted = (numbers: [number, string][]) =>
  numbers.flatMap(([number, noun]) => (number > 0 ? plural(number, noun) : []));

export const eraseText = {
  finish: "Finish and erase",
  heading: "Erase your work from this browser?",
  what: "This is for a shared computer. Your name, your answers to every assignment and your work in the chapters go from every tab, for good. Data sets, runs, lessons and the marking of a class stay.",
  allSaved:
    "Every answer is in a hand-in that you have saved. Take that file with you, and delete it from this computer.",
  unsavedHere: (answers: number) => `${plural(answers, "answer")} on this page. Press “Save my hand-in” first.`,
  unsavedIn: (answers: number, title: string) =>
    `${plural(answers, "answer")} to ${quoted(title)}. Open that assignment, and save its hand-in first.`,
  unsavedAs: (answers: number, id: string) => `${plural(answers, "answer")} under your earlier id, ${quoted(id)}.`,
  chapters: (solved: number, programs: number) =>
    `${counted([
      [solved, "solved exercise"],
      [programs, "program"],
    ]).join(" and ")} in the chapters.${programs > 0 ? " “Download as .py” saves a program." : ""}`,
  otherTabs: "Anything typed in another tab, which this browser is not keeping.",
  lost: "No hand-in holds this work, so you would lose it:",
  changed: "Your work has changed since this was shown. Look again before you erase it.",
  erase: "Erase my work",
  eraseAnyway: "Erase it all anyway",
  erased: "Your work has been erased from this browser. Delete your hand-in from this computer’s downloads too.",
  notErased: "The browser did not let all of your work be erased. Clear this site’s data in its settings.",
};
