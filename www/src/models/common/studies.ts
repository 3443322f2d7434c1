// The buttons of the studies that more than one model has.
import { entryOf } from "../../protocol/catalogue.ts";
import { settingOf } from "../../protocol/settings.ts";
import type { StudyButton } from "./descriptor.ts";
import type { GeneralStudyName, WeightStudyName } from "./protocol.ts";

export const generalStudyButtons = {
  generate: {
    label: "Generate",
    question: "What does the model make up on its own? The more like the data, the more it has learned.",
  },
  map: {
    label: "Map the rows",
    question: "Do rows that belong together have similar hidden bits? Each dot is a row, and near dots are alike.",
  },
  labels: {
    label: "Labels",
    question: "The model never saw the labels. How much does each hidden bit tell about them all the same?",
    applies: (run) => entryOf(run).labelled === true,
  },
  size: {
    label: "Choose the size",
    question: "How many codes or features are enough? Each size must guess cells of rows that it never saw.",
    fitsOwnModels: true,
  },
  models: {
    label: "Which model?",
    question: "Which model suits this data, at which size? Each must guess the same cells of rows that it never saw.",
    fitsOwnModels: true,
  },
  transfer: {
    label: "Unseen data",
    question: "Do the features suit only their own data, or can they rebuild something quite different?",
    applies: ({ dataset }) => ["mnist-28", "mnist-279", "fashion"].includes(dataset),
    fileLabel: "Try your own EMNIST file of images",
  },
} satisfies Record<GeneralStudyName, StudyButton>;

export const sharedStudyButtons = {
  prior: {
    label: "The prior",
    question: "What does the model expect before it sees any data, and how does g change that?",
  },
  blocks: {
    label: "Traits",
    question: "The model never saw which question belongs to which trait. Does each feature find one?",
    applies: ({ dataset }) => dataset === "big-five",
  },
  drift: {
    label: "Growing",
    question: "When a model grows, do its earlier features stay as they were?",
    fitsOwnModels: true,
  },
  gallery: {
    label: "All features",
    question: "What do all of its features look like, and what does it make of them?",
    applies: (run) => settingOf(run, "features") > 24,
  },
} satisfies Record<WeightStudyName | "prior", StudyButton>;
