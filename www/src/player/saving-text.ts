import { labels, optionLabel } from "../models/controls.ts";
import { curveText } from "../panels/text.ts";
import type { ExportName } from "../protocol/exports.ts";
import type { Edit } from "../protocol/run.ts";
import { type RunSettings, settingOf } from "../protocol/settings.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import type { StorageTrouble } from "../storage/storage.ts";
import { count } from "../util/format.ts";

const quoted = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

export const linkText = {
  problems: (problems: string[]) => `Part of this link could not be used. ${problems.slice(0, 3).join(" ")}`,
  noPage: (name: string) => `There is no page called ${quoted(name)}, so this is the first one.`,
  unknown: (name: string) => `This model has no setting called ${quoted(name)}.`,
  notHere: (name: string, value: string) => `This demo does not offer ${name} ${quoted(value)}; the Lab does.`,
  noComparing: "This demo cannot compare two runs; the Lab can.",
  notCount: (name: string, value: string) => `Its ${name} must be a whole number, but it is ${quoted(value)}.`,
  badEdit: (edit: string) => `${quoted(edit)} is not a change that can be made during a run.`,
  laterVersion: "It was made by a later release. Reload the page to fetch that one.",
  noData:
    "It needs a data file that is not in this browser, since links never carry data. Ask its sender for the file, and for how they read it.",
  addData: "Add the file, and carry on to the link",
};

export const keepingText = {
  storage: {
    denied:
      "This browser does not let the page store anything. You can go on working, but your own data will not outlast a reload. Save a model to keep it.",
    full: "This browser’s storage is full. You can go on working, but new data will not outlast a reload. Delete some under “Your data”, or save a model to keep it.",
  } satisfies Record<StorageTrouble, string>,
  earlier: (run: URLSearchParams) =>
    `Your earlier run on this page is kept: the ${optionLabel(run.get("model") ?? "")} on ${run.has("data") ? "your own data" : optionLabel(run.get("dataset") ?? "")}, at step ${count(Number(run.get("step")))}.`,
  resume: "Carry on with it",
  dismiss: "Dismiss",
  replaying: (step: number) => `Replaying to step ${count(step)}…`,
  edited: (edits: Edit[], settings: RunSettings) =>
    `Changed on the way: ${edits
      .slice(-3)
      .map(
        ({ step, name, value }) =>
          `${labels[name]} to ${typeof value === "boolean" ? (value ? "on" : "off") : value} at step ${count(step)}`,
      )
      .join(
        ", ",
      )}. Reset to start afresh with ${edits.length > 1 ? "these" : "it"}.${edits.at(-1)?.name === "lambda" && settingOf(settings, "learnLambda") ? " λ moves on by itself until “Learn λ” is switched off." : ""}`,
};

export const savingText = {
  button: "Save",
  link: {
    title: "Link",
    copy: "Copy link",
    copied: "Copied.",
    help: ({ settings, usedGpu }: Snapshot) =>
      [
        "It replays this run to this step.",
        settings.own || settings.file
          ? "It holds none of your data, so it opens only where the same data has been added."
          : "",
        usedGpu ? "This run used a GPU, so a replay may differ a little." : "",
      ].join(" "),
  },
  model: {
    title: "Model",
    save: "Save model",
    open: "Open a model",
    help: "A file with the model as it is now, without its data. It opens here and in the package.",
  },
  numbers: { title: "Numbers", csv: "CSV", npy: ".npy", help: "For all training rows, at this step." },
  picture: { title: "Picture", png: "PNG", help: "Any panel, as it looks now." },
  working: "Preparing the file…",
  laterNote: "This model was saved by a later release. Reload the page to fetch that one.",
  tooLarge: "This is too large to be a saved model. Choose a file that “Save model” made.",
  cannotOpen: (problems: string[]) => `The saved run cannot be opened here. ${problems.join(" ")}`,
};

export const exportNames: Record<ExportName, string> = {
  features: "Features",
  bias: "Bias",
  latents: "Hidden bits",
  reconstruction: "Reconstruction",
  ...curveText.series,
  objective: "EM’s objective",
};
