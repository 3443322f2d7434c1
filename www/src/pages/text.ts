// The texts of the frame around every page, and of the notices above a page.
import { optionLabel } from "../models/controls.ts";
import type { StorageTrouble } from "../storage/storage.ts";
import { count, quoted } from "../util/format.ts";

export const pageText = {
  name: "Hidden Bits",
  demos: "Pages",
  data: "Your data",
  course: "Course",
  teaching: "Teaching? “Embed” puts any demo in your slides, as in",
  lecture: "this example lecture",
  offline: "This site now works without a network.",
  notLoaded: "This page could not be downloaded. Check your connection, and reload.",
  updated: "A new release is ready. Reload the page when it suits you; your work is kept.",
  credits: [
    "Every number and picture here is computed live in your browser, unless it is marked as precomputed. The code is under the MIT licence.",
    "The models come from Xie and Marsili, “A simple probabilistic neural network for machine understanding”, and from Rukat, “The Hamming Machine”. The handwriting is reduced from MNIST, by LeCun, Cortes and Burges (CC BY-SA 3.0); the Lab credits each of its data sets.",
  ],
};

export const noticeText = {
  storage: {
    denied:
      "This browser does not let the page store anything. You can go on working, but your own data will not outlast a reload. Save a model to keep it.",
    full: "This browser’s storage is full. You can go on working, but new data will not outlast a reload. Delete some under “Your data”, or save a model to keep it.",
  } satisfies Record<StorageTrouble, string>,
  earlier: (run: URLSearchParams) =>
    `Your earlier run on this page is kept: the ${optionLabel(run.get("model") ?? "")} on ${run.has("data") ? "your own data" : optionLabel(run.get("dataset") ?? "")}, at step ${count(Number(run.get("step")))}.`,
  resume: "Carry on with it",
  dismiss: "Dismiss",
  noPage: (name: string) => `There is no page called ${quoted(name)}, so this is the first one.`,
  addData: "Add the file, and carry on to the link",
};
