// The class list, as Canvas or Moodle exports it, and the student on it to whom a hand-in belongs.
import Papa from "papaparse";
import { plainId } from "../homework/variants.ts";
import { withPlainLineEnds } from "../markup/front-matter.ts";
import type { Student } from "../storage/records.ts";
import type { Submission } from "./collect.ts";
import { type Submitter, submitterIn } from "./submitter.ts";
import { markingText } from "./text.ts";

const text = markingText.classList;
const MAX_MEGABYTES = 10;

export interface Person {
  name: string;
  /** All that they might type as their id. */
  ids: string[];
  /** Whether the list has an id of theirs, beside their e-mail address and the system's own number. */
  hasOwnId: boolean;
  /** The id or the number by which their system names their files. Moodle's list of participants has none. */
  submitter?: string;
  row: string[];
}

export interface ClassList {
  /** The name and the text of its file. */
  name: string;
  text: string;
  /** Moodle gives a grading worksheet for one assignment, and a plain list for a course. */
  layout: "canvas" | "worksheet" | "moodle";
  header: string[];
  people: Person[];
  /** Canvas's row of each assignment's points. */
  pointsPossible?: string[];
}

export const isClassList = (path: string) => /\.csv$/i.test(path);

/** Case, accents, punctuation and the order of a name's words do not make another person. */
export const plainName = (name: string) =>
  (
    name
      .normalize("NFKD")
      .replace(/\p{M}|['’]/gu, "")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  )
    .sort()
    .join();

export async function textOfList(file: File): Promise<string> {
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(text.tooLarge(file.name, MAX_MEGABYTES));
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(text.notUtf8(file.name), { cause });
  }
}

function layoutOf(header: string[]): ClassList["layout"] | undefined {
  const has = (...names: string[]) => names.every((name) => header.includes(name));
  if (has("ID", "Section") && ["Student", "LastName"].includes(header[0] ?? "")) return "canvas";
  if (has("Identifier", "Grade", "Last modified (grade)")) return "worksheet";
  return has("First name") && (has("Email address") || has("ID number") || has("Username")) ? "moodle" : undefined;
}

export function readClassList(name: string, source: string): ClassList {
  const { data, errors } = Papa.parse<string[]>(withPlainLineEnds(source), {
    skipEmptyLines: "greedy",
    delimitersToGuess: [",", ";", "\t"],
    // A table of numbers writes the id 700 as 700.0.
    transform: (cell) => cell.trim().replace(/^(\d+)\.0$/, "$1"),
  });
  const [header = [], ...rows] = data;
  const layout = layoutOf(header);
  if (!layout) throw new Error(text.unknown(name));
  const broken = errors.find(({ type }) => type === "Quotes");
  if (broken) throw new Error(text.broken(name, (broken.row ?? 0) + 1));
  const cells = (row: string[], ...names: string[]) => names.flatMap((name) => row[header.indexOf(name)] || []);
  const personOf = (row: string[]): Person => {
    const own = cells(row, "SIS User ID", "SIS Login ID", "ID number", "Username");
    const ids = [...own, ...cells(row, "Email address", "ID")];
    const rounded = ids.find((id) => /^\d([.,]\d+)?E\+\d+$/.test(id));
    if (rounded) throw new Error(text.rounded(name, rounded));
    return {
      name:
        cells(row, "Student", "FirstName", "LastName", "Full name", "First name", "Last name", "Surname").join(" ") ||
        cells(row, "Identifier").join(),
      ids: [...new Set([...ids, ...ids.map((id) => id.replace(/@.*/, ""))])],
      hasOwnId: own.some((id) => !id.includes("@")),
      submitter:
        layout === "moodle" ? undefined : cells(row, layout === "canvas" ? "ID" : "Identifier")[0]?.match(/\d+$/)?.[0],
      row,
    };
  };
  // Canvas has rows about its assignments among those of its students.
  const people = rows.map(personOf).filter(({ submitter, ids }) => (layout === "moodle" ? ids.length > 0 : submitter));
  if (people.length === 0) throw new Error(text.empty(name));
  return {
    name,
    text: source,
    layout,
    header,
    people,
    pointsPossible: rows.find(([first]) => first === "Points Possible"),
  };
}

const withoutZeros = (id: string) => plainId(id).replace(/^0+(?=\d+$)/, "");
const hasId = ({ ids }: Person, typed: string) => ids.some((id) => withoutZeros(id) === withoutZeros(typed));
const onlyOne = (people: Person[]) => (people.length === 1 ? people[0] : undefined);

/** The student with this id, if there is just one. */
export const personWith = ({ people }: ClassList, typed: string) => onlyOne(people.filter((one) => hasId(one, typed)));

const systemOf = ({ layout }: ClassList) => (layout === "canvas" ? "canvas" : "moodle");

export function submitterOf(list: ClassList | undefined, path: string): Submitter | undefined {
  const isListed = ({ system, id }: Submitter) =>
    list !== undefined &&
    system === systemOf(list) &&
    (system === "moodle" || list.people.some(({ submitter }) => submitter === id));
  return submitterIn(path, isListed);
}

/** Whether a typed name is another's on the list, or has no word of this student's. */
function isAnothers(list: ClassList, person: Person, typed: string): boolean {
  const [own, given] = [plainName(person.name), plainName(typed)];
  if (!given || given === own) return false;
  const sharesWord = given.split(",").some((word) => own.split(",").includes(word));
  return !sharesWord || list.people.some(({ name }) => plainName(name) === given);
}

/** The typed id decides only where the file's name does not: between namesakes, or for a file that came another way. */
export function personOf(list: ClassList, { path, handIn: { student } }: Submission): Person | undefined {
  const submitter = submitterOf(list, path);
  if (submitter?.system !== systemOf(list)) {
    const person = personWith(list, student.id);
    return person && isAnothers(list, person, student.name) ? undefined : person;
  }
  if (list.layout !== "moodle") return list.people.find((person) => person.submitter === submitter.id);
  const named = list.people.filter(({ name }) => plainName(name) === plainName(submitter.name));
  return onlyOne(named) ?? onlyOne(named.filter((person) => hasId(person, student.id)));
}

/** The student for each hand-in. Where two of Moodle's participants fit one name, the typed id decides. */
export function peopleOf(list: ClassList, submissions: Submission[]): (Person | undefined)[] {
  const found = submissions.map((one) => ({ one, person: personOf(list, one), by: submitterOf(list, one.path) }));
  const byMoodle = found.filter(({ by }) => list.layout === "moodle" && by?.system === "moodle");
  return found.map((own) => {
    const { one, person, by } = own;
    const isShared =
      byMoodle.includes(own) && byMoodle.some((other) => other.person === person && other.by?.id !== by?.id);
    return person && isShared && !hasId(person, one.handIn.student.id) ? undefined : person;
  });
}

/** A list that has no id for a student disagrees only if they typed somebody else's. */
export const disagrees = (list: ClassList, person: Person, { handIn: { student } }: Submission) =>
  !hasId(person, student.id) && (person.hasOwnId || personWith(list, student.id) !== undefined);

/** Whether the list has a typed id, but without the zeros at its start. */
export const lacksZeros = ({ ids }: Person, typed: string) =>
  !ids.includes(plainId(typed)) && /^0\d+$/.test(plainId(typed)) && ids.includes(withoutZeros(typed));

/** The student who gets the mark, which is not always the one whose id and name were typed. */
export function ownerOf(list: ClassList | undefined, person: Person | undefined, submission: Submission): Student {
  const { student } = submission.handIn;
  if (!list || !person) return student;
  return { id: (disagrees(list, person, submission) && person.ids[0]) || student.id, name: person.name };
}
