// The texts of the Save drawer.
import type { Snapshot } from "../protocol/snapshot.ts";
import type { TableName } from "../protocol/worker-api.ts";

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
  tooLarge: "This is too large to be a saved model. Choose a file that “Save model” made.",
  cannotOpen: (problems: string[]) => `The saved run cannot be opened here. ${problems.join(" ")}`,
};

export const tableTitles: Record<TableName, string> = {
  features: "Features",
  bias: "Bias",
  latents: "Hidden bits",
  reconstruction: "Reconstruction",
};
