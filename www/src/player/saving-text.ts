// The texts of the Save drawer.
import type { Snapshot } from "../protocol/snapshot.ts";
import type { TableName } from "../protocol/worker-api.ts";

export const savingText = {
  side: { title: "Side", help: "Which of the two runs to save. The link holds both." },
  link: {
    title: "Link",
    copy: "Copy link",
    copied: "Copied.",
    help: ({ settings, usedGpu }: Snapshot) =>
      [
        "It replays this run to this step.",
        settings.own || settings.file
          ? "It holds none of your rows, so it asks for the file. It does say how that was read, with any column name or filter that you chose."
          : "",
        usedGpu ? "This run used a GPU, so a replay may differ a little." : "",
      ].join(" "),
  },
  model: {
    title: "Model",
    save: "Save model",
    withData: "Save with data",
    helpWithData:
      "The model alone opens only where your data has been added. With its data it opens anywhere, so share that with care.",
    open: "Open a model",
    help: "A file with the model as it is now, without its data. It opens here and in the package.",
  },
  numbers: {
    title: "Numbers",
    csv: "CSV",
    npy: ".npy",
    help: (credit?: string) =>
      `For all training rows, at this step. Hidden bits and codes are posterior means.${credit ? ` These files have no place for the data’s credit, so pass it on with them: ${credit}` : ""}`,
  },
  picture: {
    title: "Picture",
    png: "PNG",
    svg: "SVG",
    help: "A chart is drawn afresh: whole, on white, and without its controls.",
    onlyText: "This panel is text and has no drawing. Save it as a PNG.",
  },
  methods: {
    title: "Methods",
    copy: "Copy text",
    help: "A paragraph for a report, with the settings, the release and what to cite.",
  },
};

export const tableTitles: Record<TableName, string> = {
  features: "Features",
  bias: "Bias",
  noiseRates: "Noise rates",
  latents: "Hidden bits",
  reconstruction: "Reconstruction",
};
