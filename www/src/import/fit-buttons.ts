// The models that the page "Your data" offers to fit.
import { DEFAULT_MODEL, modelNames, modelOf } from "../models/index.ts";
import type { OwnData } from "../protocol/own-data.ts";

/** The primary choice comes first. */
export const fitButtons = modelNames
  .flatMap((model) => {
    const button = modelOf({ model }).ownDataButton;
    return button ? [{ model, ...button }] : [];
  })
  .sort((a, b) => Number(b.primary ?? false) - Number(a.primary ?? false));

/** The address that opens a stored data set in the Lab. */
export const labAddress = ({ id }: OwnData, model = fitButtons[0]?.model ?? DEFAULT_MODEL) =>
  `#lab?model=${model}&dataset=own&data=${id}`;
