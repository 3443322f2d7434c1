// The titles, captions and axis labels of the studies that several models share.
import type { PriorSummary } from "hidden-bits";
import { percent, plural } from "../../../util/format.ts";

export const AXES = { nats: "Nats per row", g: "Coupling g (nats)", feature: "Feature" };

const FEATURE_PAIRS = { xLabel: AXES.feature, yLabel: AXES.feature };

export const text = {
  notImages: "That file does not hold 28×28 images. Choose an EMNIST file whose name ends in images-idx3-ubyte.",

  generatedChances: (caption = "Hidden bits drawn from the prior, shown as each cell’s chance.") => ({
    title: "Generated chances",
    caption,
  }),
  generatedRows: { title: "Generated rows", caption: "One draw from each of those." },

  pca: "PCA of the hidden bits",
  tsne: "t-SNE of the hidden bits",
  logisticPca: "Logistic PCA of the data",
  mapAxes: { xLabel: "First coordinate (no unit)", yLabel: "Second coordinate" },
  agreement: (rows: number, share?: number) =>
    `${plural(rows, "row")}.${share === undefined ? "" : ` The nearest neighbour has the same label for ${percent(share, 1)}.`}`,
  labelInformation: {
    title: "What each hidden bit says about the label",
    xLabel: "Hidden bit",
    yLabel: "Mutual information (bits)",
  },
  comparison: (ofSizes: boolean) => ({
    title: ofSizes ? "Guessing hidden cells, by size" : "Guessing hidden cells, by model and size",
  }),
  tooFewCells: (least: number) => `Holding cells out says nothing with fewer than ${least} of them. Use more rows.`,
  drift: (rows: number, features: number) => ({
    title: "How far the features still have to go",
    caption: `One minus the cosine with their form at ${features} features, averaged, on ${plural(rows, "row")}. The HFM grows by the paper’s rule.`,
    xLabel: "Features so far",
    yLabel: "Mean distance (no unit)",
  }),
  driftSeries: ["Hierarchical Feature Model", "Restricted Boltzmann Machine"],
  allFeatures: { title: "The features, in order", caption: "Red raises a pixel’s chance, and blue lowers it." },
  levels: { title: "The chance of each level", xLabel: "Level: the highest feature that is on", yLabel: "Probability" },
  unseenRows: { title: "Rows of another data set", caption: "The model has never seen their like." },

  restoredRows: (error: number, remark?: string) => ({
    title: "Rebuilt from their hidden bits",
    caption: `${percent(error)} of pixels are wrong.${remark ? ` ${remark}` : ""}`,
  }),

  priorSeries: {
    resolution: "Resolution H[s]",
    relevance: "Relevance H[E]",
    specificHeat: "Specific heat",
    meanLevel: "Mean level",
    duplicatedG: "After duplication",
    unchanged: "Unchanged",
    mean: "It is on",
    allOn: "All up to it are on",
    marginalWeight: "None above it is on",
    coupling: "As a bit",
    spinCoupling: "As a spin",
  },
  entropies: (n: number, g: number, { logPartition, resolution, relevance }: PriorSummary) => ({
    title: `The prior over ${plural(n, "feature")}`,
    caption: `At g = ${g.toFixed(3)}: log Z = ${logPartition.toFixed(2)}, H[s] = ${resolution.toFixed(2)}, H[E] = ${relevance.toFixed(2)}.`,
    xLabel: AXES.g,
    yLabel: "Bits",
  }),
  heat: {
    title: "The transition",
    caption: "With more features, the peak sharpens and moves to ln 2.",
    xLabel: AXES.g,
    yLabel: "Specific heat (levels²)",
  },
  meanLevel: { title: "How many features are in use", xLabel: AXES.g, yLabel: "Mean level" },
  byFeature: {
    title: "Moments and marginals",
    caption: "The last is the weight with which the features up to here still follow their own prior.",
    xLabel: AXES.feature,
    yLabel: "Probability",
  },
  mutualInformation: {
    title: "Mutual information (bits)",
    caption: "The diagonal is each feature’s entropy.",
    ...FEATURE_PAIRS,
  },
  correlations: { title: "Connected correlations", caption: "Feature 1 is independent of the rest.", ...FEATURE_PAIRS },
  couplings: {
    title: "Couplings",
    caption: "A product of features has that of its lowest, with the sign flipped for each further one.",
    xLabel: AXES.feature,
    yLabel: "Coefficient (nats)",
  },
  duplication: {
    title: "Duplicating every feature",
    caption: "The lines cross at the fixed point, ln 2.",
    xLabel: AXES.g,
    yLabel: "New g (nats)",
  },

  blocks: (shipped: boolean) => ({
    title: shipped ? "Fitted to the real US rows (precomputed)" : "This model",
    caption: "Root mean square weight on each trait’s ten questions.",
    xLabel: "Trait",
    yLabel: AXES.feature,
  }),
};
