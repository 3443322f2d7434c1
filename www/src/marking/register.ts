// Decides which paper counts for each student, and sums up the class.
import { plainId } from "../homework/variants.ts";
import type { Core } from "../protocol/toys.ts";
import type { Submission } from "./collect.ts";
import { earnedBy, type Mark, type Paper, totalOf } from "./paper.ts";
import { markingText } from "./text.ts";

const text = markingText.setAside;

export interface Register {
  /** One for each student, in the order of their ids. */
  papers: Paper[];
  setAside: { paper: Paper; reason: string }[];
}

function objectionTo({ handIn, marks }: Paper, title: string): string | undefined {
  const changed = marks.flatMap(({ asked, variant }, index) => (asked === variant.asked ? [] : [index + 1]));
  if (changed.length === 0) return undefined;
  return handIn.assignment.title === title ? text.outOfDate(changed) : text.other(handIn.assignment.title);
}

/** A student's latest paper counts, unless the lecturer has chosen another. A later choice overrules an earlier one. */
export function registerOf(all: Paper[], title: string, chosen: Submission["handIn"][]): Register {
  const idOf = ({ handIn }: Paper) => plainId(handIn.student.id);
  const rank = ({ handIn }: Paper) => chosen.lastIndexOf(handIn);
  const counted = new Map(
    all
      .filter((paper) => rank(paper) >= 0 || !objectionTo(paper, title))
      .sort((a, b) => rank(a) - rank(b) || Date.parse(a.handIn.saved) - Date.parse(b.handIn.saved))
      .map((paper) => [idOf(paper), paper]),
  );
  const setAside = all.flatMap((paper) => {
    const [other, { student, saved }] = [counted.get(idOf(paper)), paper.handIn];
    if (other === paper) return [];
    return [
      {
        paper,
        reason: objectionTo(paper, title) ?? text.duplicate(student.id, saved, other?.path.replace(/.*\//, "") ?? ""),
      },
    ];
  });
  return {
    papers: [...counted.values()].sort((a, b) => idOf(a).localeCompare(idOf(b), "en", { numeric: true })),
    setAside,
  };
}

/** The wrong answers to one question in groups of a kind, from the largest down. */
export function faultsIn(marks: Mark[]): Mark[][] {
  const groups = new Map<string, Mark[]>();
  for (const mark of marks.filter(({ fault }) => fault)) {
    const kind = JSON.stringify(mark.fault);
    groups.set(kind, [...(groups.get(kind) ?? []), mark]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** A program that has not been run leaves its cell and the total empty. */
export function marksAsCsv(papers: Paper[], core: Core): Promise<string> {
  const { id, name, total } = markingText.marks.columns;
  const values = papers.flatMap((paper) => [...paper.marks.map(earnedBy), totalOf(paper)]);
  const students = papers.map(({ handIn }) => handIn.student);
  return core(
    "toCsv",
    Float32Array.from(values, (value) => value ?? Number.NaN),
    [...(papers[0]?.marks ?? []).map(({ question }) => question.id), total],
    {
      annotations: [
        [id, students.map(({ id }) => id)],
        [name, students.map(({ name }) => name)],
      ],
    },
  );
}
