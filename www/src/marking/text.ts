// The texts of the marking page.
import type { Student } from "../storage/records.ts";
import { count, plural, quoted } from "../util/format.ts";

const listOf = (items: string[]) =>
  new Intl.ListFormat("en-GB").format(
    items.length > 6 ? [...items.slice(0, 5), `${count(items.length - 5)} more`] : items,
  );
const when = (saved: string) => new Date(saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const markingText = {
  title: "Mark hand-ins",
  lede: "Drop your key here, and then a folder or a zip of hand-ins. Each student’s questions are made again from their id, and marked afresh. Nothing leaves this browser.",
  kept: "It keeps your marking until you erase it.",
  notKept:
    "This browser is not keeping your marking. Export the marks and the feedback before you close or reload the page.",
  assignment: {
    title: "1. The assignment",
    none: "Drop your key, which is the file with the answers, or pick it here.",
    about: (title: string, name: string, questions: number, points: number) =>
      `${title}${name === title ? "" : `, from ${name}`}: ${plural(questions, "question")}, ${plural(points, "point")}.`,
    choose: "Choose a file",
    fits: (handIns: number) => `fits ${plural(handIns, "hand-in")}`,
    studentCopy: (name: string) =>
      `${quoted(name)} is the students’ copy, which has no answers. Use the file that “Save your key” gave, or pick the one that this browser has kept.`,
    otherVersion: (name: string) =>
      `This browser keeps another version of this key, ${quoted(name)}. If that is the corrected one, pick it here.`,
    noQuestions: (name: string) =>
      `${quoted(name)} has no question with points, so it is no assignment. Drop the file that you set.`,
    broken: (name: string, line: number, message: string) =>
      `${quoted(name)} cannot be used to mark. Line ${line}: ${message}`,
  },
  handIns: {
    title: "2. The hand-ins",
    none: "Drop them as they came: files, folders or a zip.",
    about: (files: number, students: number | undefined) =>
      students === undefined
        ? `${plural(files, "file")}, waiting for the assignment.`
        : `${plural(students, "student")}, from ${plural(files, "file")}.`,
    choose: "Choose files",
    chooseFolder: "Choose a folder",
    clear: "Clear",
    undo: "Bring them back",
    tooMany: (limit: number) =>
      `At most ${count(limit)} files can be marked at once. Choose the folder that holds just the hand-ins.`,
    zipTooLarge: (megabytes: number) => `This zip holds more than ${megabytes} MB. Unpack it, and drop the folder.`,
    zipDamaged: "It could not be unpacked. Download it again, or unpack it yourself and drop the folder.",
    badChecksum: "It does not match its checksum, so the zip is damaged. Download the zip again.",
    strays: (files: number) => `It holds ${count(files)} files that are not hand-ins.`,
    lesson: "It is not a hand-in. If it is your own file and not a student’s, it can be the key.",
  },
  marks: {
    title: "4. The marks",
    none: "They appear when both are here.",
    working: "Marking…",
    toRun: (programs: number) =>
      `${plural(programs, "program")} ${programs === 1 ? "is" : "are"} still to be run. Each student gets a fresh Python, which cannot reach this page, the network or another student’s work.`,
    toRead: (answers: number) =>
      `${plural(answers, "answer")} ${answers === 1 ? "has" : "have"} no mark yet. A student is left out of the gradebook and the feedback until all of theirs do.`,
    read: (areWritten: boolean) => (areWritten ? "Mark the written answers" : "Mark those answers"),
    run: "Run the students’ code",
    stop: "Stop",
    progress: "Programs run",
    done: "Everything is marked.",
    unmarked: (students: number) =>
      `${plural(students, "student")} ${students === 1 ? "has" : "have"} no mark yet, for the reasons below.`,
    mean: (mean: number, points: number) => `The mean is ${mean.toFixed(1)} out of ${points}.`,
    export: "Export the marks as CSV",
    columns: { id: "Student ID", name: "Name", total: "Total" },
  },
  setAside: {
    title: (files: number) => `${plural(files, "file")} set aside`,
    duplicate: (id: string, saved: string) => `It is a duplicate for ${quoted(id)}, saved on ${when(saved)}.`,
    sharedId: ({ id, name }: Student, names: string[]) =>
      `The id ${quoted(id)} is given with different names: ${listOf(names.map(quoted))}. This file has ${name ? quoted(name) : "none"}.`,
    instead: (other: string) => `${quoted(other)} is marked instead.`,
    notSubmitted: "This file did not come through the course’s site.",
    noneCounts: "None counts until you choose.",
    notMarked: (problem: string) => `It could not be marked. ${problem}`,
    markAnyway: "Mark this one",
    useAsKey: "Use it as the key",
  },
  changes: {
    title: "The students saw something else",
    other: (title: string) => `The answers are to another assignment, ${quoted(title)}.`,
    sameTitle: "The answers are to another assignment with this title. Use that one’s key, if you have it.",
    noId: "The answers are to an assignment with this title and no id. It may be this one, before it was given its id.",
    reworded: (number: number) => `Question ${number} has been reworded.`,
    rounded: (number: number) => `Question ${number} was shown with rounded values. See that “within” allows for them.`,
    added: (number: number) => `Question ${number} was not there, and would earn nothing.`,
    further: (ids: string[]) => `This key lacks ${listOf(ids.map(quoted))}, which would not be marked.`,
    different: (number: number) => `It is out of date: question ${number} had other numbers or another task.`,
    before: "They saw",
    after: "It now reads",
    accept: (papers: number) => `Mark ${papers === 1 ? "it" : "them"} anyway`,
  },
  questions: "By question",
  question: (number: number, id: string) => `${number}. ${id}`,
  outcomes: {
    right: "right",
    partly: "partly right",
    wrong: "wrong",
    blank: "blank",
    unrun: "not run yet",
    unjudged: "not marked yet",
  },
  goThrough: "Go through the class",
  goThroughOne: (number: number) => `Go through the class on question ${number}`,
  judgement: {
    rubric: "Tick what the answer has",
    all: "All of them",
    none: "None of them",
    points: "Override the points",
    notPoints: (most: number) => `Type a number from 0 to ${most}, or leave this empty.`,
    stale: (points: number) =>
      `You gave it ${plural(points, "point")} before the key was corrected. Give its points again, or drop your override.`,
    dropOverride: "Drop the override",
    comment: "Comment for the student",
  },
  classList: {
    title: "3. The class list, if you like",
    none: "Add it to see who is missing, and to get a file for your gradebook. It is Canvas’s export of the gradebook, or Moodle’s grading worksheet or list of participants.",
    about: (name: string, students: number, layout: string) =>
      `${plural(students, "student")} in ${layout === "canvas" ? "Canvas" : "Moodle"}, from ${name}.`,
    choose: "Choose the class list",
    remove: "Remove it",
    tooLarge: (name: string, megabytes: number) =>
      `${quoted(name)} is over ${megabytes} MB, which no class list is. Export the list again, with fewer columns.`,
    notUtf8: (name: string) =>
      `${quoted(name)} is not saved as UTF-8. Use the file as it was downloaded, or save it as “CSV UTF-8”.`,
    unknown: (name: string) =>
      `${quoted(name)} is no class list that we know. Its first line must name Canvas’s Student, ID and Section; or Moodle’s Identifier, Grade and Last modified (grade); or Moodle’s First name and Email address. Export it with the site set to English.`,
    broken: (name: string, row: number) => `${quoted(name)} has a stray quotation mark in row ${row}. Export it again.`,
    rounded: (name: string, id: string) =>
      `${quoted(name)} has the id ${id}, which a spreadsheet has rounded. Use the file as it was downloaded.`,
    lostZeros: (typed: string) =>
      `The list lacks the zeros at the start of ids such as ${quoted(typed)}. A spreadsheet removes them, and your system may then refuse the marks. Use the list as it was downloaded.`,
    empty: (name: string) => `${quoted(name)} has no students. Export it again, with no filter.`,
    missing: (students: number) => `${plural(students, "student")} on the list with no hand-in that counts`,
    setAside: "Their file has been set aside, for a reason on this page.",
    disagreeing: (students: number) => `${plural(students, "student")} whose typed id disagrees with the list`,
    typed: (typed: string, listed: string, other?: string) =>
      `They typed ${quoted(typed)}${other ? `, which is the id of ${other}` : ""}, and the list has ${quoted(listed)}. The mark goes to them, since they submitted the file.`,
    strangers: (files: number) => `${plural(files, "hand-in")} matched to nobody on the list`,
    notTheirs: ({ id, name }: Student, listed: string) =>
      `It has the name ${quoted(name)}, but ${quoted(id)} is the id of ${listed}.`,
    stranger: "It is marked, but is left out of the gradebook’s file. Enter its mark yourself.",
  },
  gradebook: {
    export: { canvas: "Export for Canvas", worksheet: "Export for Moodle", moodle: "Export for Moodle" },
    column: (title: string, points: number) => `${title} (out of ${points})`,
  },
  feedback: {
    save: "Save the students’ feedback",
    withSolutions: "Put the solutions in the feedback",
    outOf: (earned: number, points: number) => `${earned} out of ${points}`,
    askedInstead: "It was marked as the question above, but your copy asked:",
    overridden: "Your marker has set these points.",
    comment: "Your marker’s comment",
  },
  erase: {
    ask: "Erase the marking",
    warning:
      "This removes the hand-ins, the class list, and every mark and comment that you have given in this browser, for any assignment. Export them first. A key that you wrote here stays until you delete it under “Teach”.",
    confirm: "Erase it all",
    cancel: "Keep it",
    failed: "The browser did not erase all of it. Clear this site’s data in its settings.",
  },
  commonest: "The commonest wrong answers",
  wrong: {
    notNumber: "No number could be read.",
    number: (value: string) => `${value}, which is not a mistake that the question foresees.`,
    program: "Wrong results, from a mistake that we do not recognise.",
    noOption: "No such option.",
  },
  students: "By student",
  work: {
    from: (path: string, saved: string) => `From ${path}, saved on ${when(saved)} by the student’s clock.`,
    points: (earned: number | undefined, points: number) => `${earned ?? "?"} of ${plural(points, "point")}`,
    answered: "The answer given",
    right: "The right answer",
    within: (answer: string, within: string) => `${answer}, to within ${within}`,
    sawInstead: "The student saw this instead:",
    close: "Close",
    solution: "The solution",
    previous: "Previous",
    next: "Next",
    nextToMark: "Next to mark",
    turn: (place: number, students: number, left: number) =>
      `Student ${place} of ${students}. ${left === 0 ? "Every answer to this question has a mark." : `${plural(left, "answer")} still to mark.`}`,
  },
};
