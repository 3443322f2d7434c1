// What the page "Your data" offers to do with a data set.
import { modelNames, modelOf } from "../models/index.ts";
import type { ModelName } from "../protocol/models.ts";
import type { OwnData } from "../protocol/own-data.ts";
import { importText as text } from "./text.ts";

interface FitButton {
  /** Without a model, the button compares them all. */
  model?: ModelName;
  label: string;
  needsBits?: string;
}

export const fitButtons: FitButton[] = [
  { label: text.findFeatures },
  ...modelNames.flatMap((model) => {
    const button = modelOf({ model }).ownDataButton;
    return button ? [{ model, ...button }] : [];
  }),
];

/** The address that opens a stored data set: in the Lab if a model is given, and otherwise in the comparison. */
export const addressOf = ({ id }: OwnData, model?: ModelName) =>
  `#${model ? `lab?model=${model}&` : "which?"}dataset=own&data=${id}`;
