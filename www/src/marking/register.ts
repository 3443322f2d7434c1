// Decides which paper counts for each student, and sums up the class.
import type { HandIn } from "../homework/hand-in.ts";
import { plainId } from "../homework/variants.ts";
import type { Core } from "../protocol/toys.ts";
import { type Change, changesIn } from "./changes.ts";
import { type ClassList, plainName, submitterOf } from "./class-list.ts";
import type { Key } from "./key.ts";
import { earnedBy, type Mark, type Paper, totalOf } from "./paper.ts";
import { markingText } from "./text.ts";

const text = markingText.setAside;

/** What the lecturer has settled. Changes are given by their names. */
export interface Decisions {
  /** A later choice overrules an earlier one. None overrules a hand-in that was saved after the time `upTo`. */
  chosen: { handIn: HandIn; despite: string[]; upTo?: number }[];
  accepted: Set<string>;
}

export interface Register {
  /** One for each student, in the order of their ids. */
  papers: Paper[];
  setAside: { paper: Paper; reason: string }[];
  /** The changes that can be accepted for the whole class, each with the papers that wait for it. */
  changes: { change: Change; papers: Paper[] }[];
  /** How many ids have a paper, and none that counts. */
  unmarked: number;
}

const idOf = ({ handIn }: Paper) => plainId(handIn.student.id);

const nameIn = ({ handIn }: Paper) => plainName(handIn.student.name);

function grouped<Item>(items: Item[], nameOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(nameOf(item), [...(groups.get(nameOf(item)) ?? []), item]);
  return [...groups.values()];
}

const savedAt = ({ handIn }: Paper) => Date.parse(handIn.saved);

/** When the latest was saved of the papers that the lecturer can see for this student. */
export function latestBeside(paper: Paper, { papers, setAside }: Register): number {
  const isBeside = (other: Paper) => idOf(other) === idOf(paper) || (paper.person && other.person === paper.person);
  return Math.max(...[paper, ...papers, ...setAside.map(({ paper }) => paper)].filter(isBeside).map(savedAt));
}

/**
 * Of one student's papers the chosen one counts, or else the latest, and one that came through the course's site goes
 * before any that did not. If they have different names, none counts until one is chosen.
 */
function settle(papers: Paper[], chosen: Decisions["chosen"], list?: ClassList): Pick<Register, "papers" | "setAside"> {
  const latest = Math.max(...papers.map(savedAt));
  const rank = (paper: Paper) =>
    chosen.findLastIndex(({ handIn, upTo = latest }) => handIn === paper.handIn && upTo >= latest);
  const submitted = (paper: Paper) => Number(Boolean(list && submitterOf(list, paper.path)));
  const order = (a: Paper, b: Paper) => rank(a) - rank(b) || submitted(a) - submitted(b) || savedAt(a) - savedAt(b);
  const [best, isOnePerson] = [papers.toSorted(order).at(-1) as Paper, papers.every(submitted)];
  const names = grouped(isOnePerson ? [] : papers.filter(nameIn), nameIn).map(
    ([paper]) => paper?.handIn.student.name ?? "",
  );
  const counted = names.length > 1 && rank(best) < 0 ? undefined : best;
  const reasonFor = (paper: Paper, { student, saved } = paper.handIn) =>
    [
      names.length > 1 ? text.sharedId(student, names) : text.duplicate(student.id, saved),
      ...(submitted(paper) < submitted(best) ? [text.notSubmitted] : []),
      counted ? text.instead(counted.path.replace(/.*\//, "")) : text.noneCounts,
    ].join(" ");
  return {
    papers: counted ? [counted] : [],
    setAside: papers.filter((paper) => paper !== counted).map((paper) => ({ paper, reason: reasonFor(paper) })),
  };
}

export function registerOf(all: Paper[], key: Key, { chosen, accepted }: Decisions, list?: ClassList): Register {
  // With a class list, a hand-in is its submitter's, whatever id has been typed in it.
  const groupOf = (paper: Paper) => {
    const [person, submitter] = [paper.person, list && submitterOf(list, paper.path)];
    // A name that is not on the list may only look like a submitter's, so it joins no two ids.
    return JSON.stringify(person ? list?.people.indexOf(person) : [idOf(paper), submitter?.id]);
  };
  const examined = all.map((paper) => {
    const isSettled = ({ name, isOwn }: Change) =>
      (!isOwn && accepted.has(name)) ||
      chosen.findLast(({ handIn }) => handIn === paper.handIn)?.despite.includes(name);
    const changes = changesIn(paper, key).filter((change) => !isSettled(change));
    return { paper, changes, own: changes.filter(({ isOwn }) => isOwn) };
  });
  const current = examined.flatMap(({ paper, changes }) => (changes.length === 0 ? [paper] : []));
  const students = grouped(current, groupOf).map((papers) => settle(papers, chosen, list));
  const papers = students.flatMap(({ papers }) => papers);
  const outOfDate = examined.flatMap(({ paper, own }) =>
    own.length > 0 ? [{ paper, reason: own.map(({ about }) => about).join(" ") }] : [],
  );
  const waiting = examined.flatMap(({ paper, changes, own }) =>
    own.length > 0 ? [] : changes.map((change) => ({ change, paper })),
  );
  return {
    papers: papers.sort((a, b) => plainId(a.owner.id).localeCompare(plainId(b.owner.id), "en", { numeric: true })),
    setAside: [...students.flatMap(({ setAside }) => setAside), ...outOfDate],
    changes: grouped(waiting, ({ change }) => change.name).map((group) => ({
      change: group[0]?.change as Change,
      papers: group.map(({ paper }) => paper),
    })),
    unmarked: new Set(all.map(groupOf)).size - papers.length,
  };
}

/** The wrong answers to one question in groups of a kind, from the largest down. */
export function faultsIn(marks: Mark[]): Mark[][] {
  const wrong = marks.filter(({ fault }) => fault);
  return grouped(wrong, ({ fault }) => JSON.stringify(fault)).sort((a, b) => b.length - a.length);
}

/** An answer that has no mark yet leaves its cell and the total empty. */
export function marksAsCsv(papers: Paper[], core: Core): Promise<string> {
  const { id, name, total } = markingText.marks.columns;
  const values = papers.flatMap((paper) => [...paper.marks.map(earnedBy), totalOf(paper)]);
  const students = papers.map(({ owner }) => owner);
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
