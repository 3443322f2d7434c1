// The shipped data, and the real files under HIDDEN_BITS_DATA, for scripts that run in Node.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Dataset } from "hidden-bits";

const shippedFile = (name) => readFileSync(new URL(`../../www/data/${name}`, import.meta.url));

/** `name` is a .bits file, such as "mnist-12-train". */
export function images(name, most = Number.POSITIVE_INFINITY) {
  const [bytes, columns] = [gunzipSync(shippedFile(`${name}.bits`)), name.startsWith("mnist-12") ? 144 : 784];
  const rows = bytes.length / (columns / 8 + 1);
  const kept = Math.min(rows, most);
  const data = Dataset.fromPacked(bytes.subarray(0, (kept * columns) / 8), kept, columns);
  return { data, labels: bytes.subarray(-rows).subarray(0, kept) };
}

export const table = (name) => Dataset.parse(shippedFile(`${name}.csv.gz`));

/** A column of text as numbers from 0. */
export function labelsOf(data, column = "label") {
  const cells = data.annotations.get(column);
  const names = [...new Set(cells)];
  return cells.map((cell) => names.indexOf(cell));
}

export const hasRealData = process.env.HIDDEN_BITS_DATA !== undefined;
const real = (path, options) => Dataset.parse(readFileSync(join(process.env.HIDDEN_BITS_DATA, path)), options);

/** By the letter that starts their questions' names. */
export const TRAITS = {
  E: "Extraversion",
  N: "Neuroticism",
  A: "Agreeableness",
  C: "Conscientiousness",
  O: "Openness",
};
const questions = Object.keys(TRAITS).flatMap((trait) => Array.from({ length: 10 }, (_, i) => trait + (i + 1)));
export const TRAIT_OF_QUESTION = questions.map((_, question) => Math.floor(question / 10));

export const bigFiveOptions = (country) => ({ columns: questions, filter: { country }, missing: 0, range: [1, 5] });
export const bigFive = (country) => real("big-five/data.csv.gz", bigFiveOptions(country));
export const cancer = () => real("tcga/mutations-with-type.csv.gz");
export const emnist = () => real("emnist-letters/images-idx3-ubyte.gz", { transpose: true, threshold: 127 });

/** `name` is "nltcs" or "dna". */
export const benchmarkTable = (name) => ({
  train: real(`density/${name}-train.csv.gz`),
  test: real(`density/${name}-test.csv.gz`),
});
