// The sentences on why part of a link cannot be used.
import { quoted } from "../util/format.ts";

export const linkText = {
  problems: (problems: string[]) => `Part of this link could not be used. ${problems.slice(0, 3).join(" ")}`,
  unknown: (name: string) => `This model has no setting called ${quoted(name)}.`,
  notHere: (name: string, value: string) => `This demo does not offer ${name} ${quoted(value)}; the Lab does.`,
  noComparing: "This demo cannot compare two runs; the Lab can.",
  notCount: (name: string, value: string) => `Its ${name} must be a whole number, but it is ${quoted(value)}.`,
  badEdit: (edit: string) => `${quoted(edit)} is not a change that can be made during a run.`,
  laterVersion: "It was made by a later release. Reload the page to fetch that one.",
  noData:
    "It needs a data file that is not in this browser, since links never carry data. Ask its sender for the file.",
  lookalike: (name: string) => `${quoted(name)} has the same cells, but other ids, labels or column names.`,
  borrowed: (name: string) =>
    `The ids and labels here are those of ${quoted(name)}. It has the right cells, but may not be the file that was fitted.`,
};
