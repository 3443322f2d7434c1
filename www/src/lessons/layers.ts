import { isHamming } from "../models/hamming/protocol.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { percent } from "../util/format.ts";
import { argmax, bitsOn, ended, ofFigures, player } from "./helpers.ts";
import type { Lesson } from "./lesson.ts";

const MACHINE = { model: "hamming", patience: 20, samples: 20 } as const;

const secondLayerOf = (run: Snapshot) => (isHamming(run) ? run.extra.upperLayers[0] : undefined);

export const layers: Lesson = {
  id: "layers",
  title: "Layers, and real data",
  summary: "Codes of codes for handwriting and mutations; maps of cells; a network.",
  stages: {
    mnist: player(
      {
        ...MACHINE,
        dataset: "mnist-279",
        kind: "signed",
        codes: 30,
        upperCodes: [6],
        scheme: "layerwise",
        search: false,
        lambda: 0.3,
      },
      { controls: ["codes", "upperCodes"], panels: [["flow"], ["layers"]] },
    ),
    cancer: player(
      { ...MACHINE, dataset: "cancer", rows: 2000, codes: 10, upperCodes: [3] },
      { controls: ["codes"], panels: [["flow"], ["layers"], ["origin"]] },
    ),
    network: player(
      { ...MACHINE, dataset: "les-miserables", codes: 8, patience: 60 },
      { controls: ["codes"], panels: [["flow"], ["errorCurve"], ["origin"]] },
    ),
    "cell-maps": { heavy: { settings: { ...MACHINE, dataset: "single-cells", codes: 10 }, study: "map" } },
  },
  parts: [
    {
      stage: "mnist",
      text: `The [[hidden bit|hidden bits]] ${tex`z`} are themselves a table of bits, so a second machine can explain them. Here 30 [[code|codes]] describe handwritten twos, sevens and nines, and 6 more describe those. Which layer’s reconstruction will be closer to the data?`,
      predict: {
        options: ["The first, with 30 bits a picture", "The second, with 6"],
        outcome: ended((run) => {
          const upper = secondLayerOf(run);
          return (
            upper && {
              option: Number(upper.errors.own < upper.errors.first),
              text: `In the rows shown, the first gets ${percent(upper.errors.first)} of the pixels wrong and the second ${percent(upper.errors.own)}. Going up loses the handwriting and keeps the gist: its pictures look like typical digits.`,
            }
          );
        }),
      },
    },
    {
      stage: "cancer",
      text: "Rows need not be pictures. Here a row is a simulated tumour, and a column a gene that may be mutated. A code is then a set of genes that mutate together. <b>Press Play, and read the codes.</b> A code of one gene marks a common mutation. The broad ones soak up the few tumours that are mutated almost everywhere.",
    },
    {
      stage: "network",
      text: "A network is a table too. This one has a 1 wherever two characters of <i>Les Misérables</i> meet. A code is then a group whose members have the same friends. <b>Press Play</b>, and find the code with Prouvaire and Grantaire: the students of the barricade.",
    },
    {
      stage: "cell-maps",
      text: "Each dot is a blood cell, coloured by a type that the machine never saw. Ten hidden bits were learned from 765 genes, then flattened by [[PCA]] and by [[t-SNE]]. Logistic PCA goes straight from the genes to two real numbers. <b>Look for types that keep together</b> in all three.",
    },
    {
      stage: "cell-maps",
      text: "In which map does a cell’s nearest neighbour most often share its type?",
      exercise: {
        options: ["PCA of the hidden bits", "t-SNE of the hidden bits", "Logistic PCA of the data"],
        choice: ofFigures((figures) => argmax(figures.map(({ score }) => score ?? 0))),
        notYet: "The maps have not loaded yet.",
        hints: [
          "The eye is a poor judge of this. Each map’s caption gives the share.",
          "They are close: ten bits keep most of what tells the types apart.",
        ],
      },
    },
    {
      stage: "mnist",
      text: "Play to the end, and pick a digit. How many of the second layer’s codes does it use?",
      exercise: {
        number: ended((run, { picked }) => bitsOn(secondLayerOf(run)?.latents, picked)),
        within: 0,
        hints: [
          "The second layer appears beneath the first, once that has settled.",
          "Count the ones in the outlined column of “Layer 2: hidden bits”.",
        ],
      },
    },
  ],
};
