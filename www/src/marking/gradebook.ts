// The marks, in the form that the class list's own system imports.
import Papa from "papaparse";
import { pointsOf } from "../homework/homework.ts";
import { readAnswer } from "../markup/read-answer.ts";
import { escaped } from "../util/escaped.ts";
import type { ClassList, Person } from "./class-list.ts";
import type { Key } from "./key.ts";
import { type Paper, totalOf } from "./paper.ts";
import { markingText } from "./text.ts";

/** A spreadsheet would run a cell that begins so. A lone hyphen is Moodle's word for "never". */
const FORMULA = /^([=+@\t\r]|-.)/s;

/** The list writes its numbers as its reader's language does. */
const numberIn = (cell = "") => readAnswer(cell)[0]?.value;

interface Marked {
  person: Person;
  paper: Paper;
  /** The total, out of so many points. The system may give the assignment more or fewer than the key does. */
  outOf(points?: string): string;
}

function forCanvas({ header, pointsPossible }: ClassList, key: Key, marked: Marked[]): string[][] {
  // Canvas takes each column after the section for an assignment, so there is just one.
  const own = (row: string[]) => row.slice(0, header.indexOf("Section") + 1);
  const column = header.findIndex((name) => name.replace(/ \(\d+\)$/, "") === key.title);
  const points = String(numberIn(pointsPossible?.[column]) || pointsOf(key.questions));
  return [
    [...own(header), header[column] ?? key.title],
    [...own(header).map((_, index) => (index === 0 ? "Points Possible" : "")), points],
    ...marked.map(({ person, outOf }) => [...own(header).map((_, index) => person.row[index] ?? ""), outOf(points)]),
  ];
}

function forWorksheet({ header }: ClassList, _: Key, marked: Marked[]): string[][] {
  const rowOf = ({ person: { row }, paper, outOf }: Marked) => {
    // Moodle reads this column as HTML.
    const comments = paper.marks.flatMap(({ judgement }, index) =>
      judgement?.comment?.trim() ? `<p>${index + 1}. ${escaped(judgement.comment)}</p>` : [],
    );
    const filled: Record<string, string> = {
      Grade: outOf(row[header.findIndex((name) => /^maximum grade$/i.test(name))]),
      "Feedback comments": comments.join(""),
    };
    return header.map((name, index) => (Object.hasOwn(filled, name) && filled[name]) || (row[index] ?? ""));
  };
  return [header, ...marked.map(rowOf)];
}

function forMoodle({ header }: ClassList, key: Key, marked: Marked[]): string[][] {
  const names = ["Email address", "ID number", "Username"].filter((name) => header.includes(name));
  return [
    [...names, markingText.gradebook.column(key.title, pointsOf(key.questions))],
    ...marked.map(({ person, outOf }) => [...names.map((name) => person.row[header.indexOf(name)] ?? ""), outOf()]),
  ];
}

/** It has only the students on the list who have a total. An empty cell would erase a mark, and a stranger stops an import. */
export function gradebookOf(list: ClassList, key: Key, papers: Paper[]): string {
  const most = pointsOf(key.questions);
  const marked = papers.flatMap((paper): Marked[] => {
    const [person, total] = [paper.person, totalOf(paper)];
    if (!person || total === undefined) return [];
    const outOf = (points?: string) => String(Number(((total * (numberIn(points) || most)) / most).toFixed(2)));
    return [{ person, paper, outOf }];
  });
  const rows = { canvas: forCanvas, worksheet: forWorksheet, moodle: forMoodle }[list.layout](list, key, marked);
  return `${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
}
