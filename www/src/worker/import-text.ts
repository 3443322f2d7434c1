// The sentences on why the import worker cannot read a source.
import { count, plural } from "../util/format.ts";

export const importErrors = {
  undecided: "Some columns could be read in more than one way. Choose below, or give each a role.",
  allMissing: "Every cell is missing. Check the missing code, and which columns are in use.",
  notAnImage: (name: string) => `The browser cannot read “${name}” as an image. Leave it out, or save it as PNG.`,
  tooManyImages: (images: number, most: number) =>
    `There are ${count(images)} images. Give at most ${count(most)}, or save them as one .npy array.`,
  unlabelled: (id: string) => `The file of labels has no row for “${id}”. Add one, or remove that file.`,
  labelCount: (labels: number, rows: number) =>
    `There are ${plural(labels, "label")} for ${plural(rows, "row")}. Choose the file that goes with this data, or remove it.`,
};
