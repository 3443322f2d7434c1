// The texts of the marking page.
import { count, plural, quoted } from "../util/format.ts";

const when = (saved: string) => new Date(saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const markingText = {
  title: "Mark hand-ins",
  lede: "Drop the assignment here, and a folder or a zip of hand-ins. Each student’s questions are made again from their id, and marked afresh. Nothing leaves this browser, and nothing is stored in it.",
  assignment: {
    title: "1. The assignment",
    none: "Drop its Markdown file, or pick one of ours.",
    about: (title: string, questions: number, points: number) =>
      `${title}: ${plural(questions, "question")}, ${plural(points, "point")}.`,
    choose: "Choose a file",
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
  },
  marks: {
    title: "3. The marks",
    none: "They appear when both are here.",
    working: "Marking…",
    toRun: (programs: number) =>
      `${plural(programs, "program")} ${programs === 1 ? "is" : "are"} still to be run. Each student gets a fresh Python, which cannot reach this page, the network or another student’s work.`,
    run: "Run the students’ code",
    stop: "Stop",
    progress: "Programs run",
    done: (mean: number, points: number) => `Everything is marked. The mean is ${mean.toFixed(1)} out of ${points}.`,
    export: "Export the marks as CSV",
    columns: { id: "Student ID", name: "Name", total: "Total" },
  },
  setAside: {
    title: (files: number) => `${plural(files, "file")} set aside`,
    other: (title: string) => `It answers another assignment, ${quoted(title)}.`,
    outOfDate: (numbers: number[]) =>
      `It is out of date. The student saw another form of question ${new Intl.ListFormat("en-GB").format(numbers.map(String))}, or none.`,
    duplicate: (id: string, saved: string, other: string) =>
      `It is a duplicate for ${quoted(id)}, saved on ${when(saved)}. ${quoted(other)} is marked instead.`,
    markAnyway: "Mark this one",
  },
  questions: "By question",
  question: (number: number, id: string) => `${number}. ${id}`,
  outcomes: { right: "right", wrong: "wrong", blank: "blank", unrun: "not run yet" },
  commonest: "The commonest wrong answers",
  wrong: {
    notNumber: "No number could be read.",
    number: (value: string) => `${value}, which is no slip that the question names.`,
    program: "Wrong results, by no slip that we know.",
    noOption: "No such option.",
  },
  students: "By student",
  work: {
    from: (path: string, saved: string) => `From ${path}, saved on ${when(saved)} by the student’s clock.`,
    points: (earned: number | undefined, points: number) => `${earned ?? "?"} of ${plural(points, "point")}`,
    answered: "Their answer",
    right: "The right answer",
    sawInstead: "The student saw this instead:",
    close: "Close",
  },
};
