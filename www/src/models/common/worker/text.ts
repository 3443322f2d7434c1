import type { Convergence, Occupancy, PriorSummary } from "hidden-bits";
import { datasetNames } from "../../../panels/data-text.ts";
import type { DatasetName } from "../../../protocol/catalogue.ts";
import { type RunSettings, settingOf } from "../../../protocol/settings.ts";
import type { StudyName, StudyState } from "../../../protocol/studies.ts";
import { count, percent, plural } from "../../../util/format.ts";

export const studyText = {
  title: "Look closer",
  openLetters: "Try your own EMNIST file of images",
  invitation: "Each of these pauses the run and studies the model as it stands.",
  progress: ({ done, step }: StudyState) =>
    done ? `Computed for the model at step ${count(step)}.` : "Computing… Any step of the run cancels this.",
  questions: {
    generate: "What does the model make up on its own? The more like the data, the more it has learned.",
    map: "Do rows that belong together have similar hidden bits? Each dot is a row, and near dots are alike.",
    labels: "The model never saw the labels. How much does each hidden bit tell about them all the same?",
    size: "How many codes or features are enough? Each size must guess cells that it never saw, and higher is better.",
    transfer: "Do the features suit only their own data, or can they rebuild something quite different?",
    chains: "Does the answer depend on the random start? If it does not, the lines overlap.",
    gibbs: "Does the machine forget where it began? If it does, both sets of chains end up looking alike.",
    prior: "What does the model expect before it sees any data, and how does g change that?",
    occupancy: "Do the rows use the levels of detail as the prior expects? If so, the lines agree.",
    saddle: "Where can a first feature start? Along any direction whose eigenvalue is above zero.",
    coupling: "What does charging more for detail do? The model is fitted afresh at six values of g.",
    stability: "Do the features stay put when there are more of them, or fewer rows?",
    blocks: "The model never saw which question belongs to which trait. Does each feature find one?",
    join: "Two models with one prior share their hidden states, so each can read the other’s.",
    errors: "How does the error fall as each kind of machine gets more codes?",
    drift: "When a model grows, do its earlier features stay as they were?",
    gallery: "What do all of its features look like, and what does it make of them?",
  } satisfies Record<StudyName, string>,
  names: {
    generate: "Generate",
    map: "Map the rows",
    labels: "Labels",
    size: "Choose the size",
    transfer: "Unseen data",
    chains: "Several chains",
    gibbs: "Block Gibbs",
    prior: "The prior",
    occupancy: "Occupied states",
    saddle: "The first saddle",
    coupling: "Vary g",
    stability: "Stability",
    blocks: "Traits",
    join: "Join two data sets",
    errors: "Error by codes",
    drift: "Growing",
    gallery: "All features",
  } satisfies Record<StudyName, string>,
};

const NATS = "Nats per row";
const G = "Coupling g (nats)";
const FEATURE = "Feature";
const pairs = { xLabel: FEATURE, yLabel: FEATURE };

export const figureText = {
  noFeatures: "The model has no features yet. Play or step first.",
  notImages: "That file does not hold 28×28 images. Choose an EMNIST file whose name ends in images-idx3-ubyte.",
  training: "Training",
  heldOut: "Held out",
  rows: (rows: number) => plural(rows, "row"),

  generatedChances: (run: RunSettings) => ({
    title: "Generated chances",
    caption:
      run.model === "rbm"
        ? `After ${plural(settingOf(run, "generationSteps"), "Gibbs step")} from noise: true samples only if the chains have mixed.`
        : "Hidden bits drawn from the prior, shown as each cell’s chance.",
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
  size: (noun: string, rows: number, best?: number) => ({
    title: "Guessing held-out cells",
    caption: `A tenth of the cells in ${plural(rows, "row")} are hidden from each fit. The best size so far is ${best}.`,
    xLabel: `Number of ${noun}`,
    yLabel: "Nats per hidden cell",
  }),
  tooFewCells: (least: number) => `Holding cells out says nothing with fewer than ${least} of them. Use more rows.`,
  errorByCodes: (rows: number) => ({
    title: "Error against the number of codes",
    caption: `Each point is a fresh fit to ${plural(rows, "row")}, with the search on.`,
    xLabel: "Number of codes",
    yLabel: "Wrong cells (%)",
  }),
  drift: (rows: number, features: number) => ({
    title: "How far the features still have to go",
    caption: `One minus the cosine with their form at ${features} features, averaged, on ${plural(rows, "row")}. The HFM grows by the paper’s rule.`,
    xLabel: "Features so far",
    yLabel: "Mean distance (no unit)",
  }),
  allFeatures: { title: "The features, in order", caption: "Red raises a pixel’s chance, and blue lowers it." },
  levels: { title: "The chance of each level", xLabel: "Level: the highest feature that is on", yLabel: "Probability" },
  unseenRows: { title: "Rows of another data set", caption: "The model has never seen their like." },
  clamped: (error: number, logWeightGap?: number) => ({
    title: "Rebuilt from their hidden bits",
    caption: `${percent(error)} of pixels are wrong.${logWeightGap === undefined ? "" : ` Their states are ${Math.abs(logWeightGap).toFixed(0)} nats ${logWeightGap < 0 ? "less" : "more"} likely than the training rows’.`}`,
  }),

  chain: (index: number) => `Chain ${index + 1}`,
  chains: (rows: number, agreement?: Convergence) => ({
    title: "Four chains from different starts",
    caption: agreement
      ? `On ${plural(rows, "row")}, R-hat is ${Number.isFinite(agreement.rHat) ? agreement.rHat.toFixed(2) : "infinite"} and the effective sample size ${agreement.effectiveSamples.toFixed(0)}. Chains that agree have R-hat near 1.`
      : "No samples have been kept yet.",
    xLabel: "Kept sample",
    yLabel: NATS,
  }),
  gibbs: (fromData: boolean, step: number) => ({
    title: fromData ? "Chains from the data" : "Chains from noise",
    caption: `Each cell’s chance after ${plural(step, "block Gibbs step")}.`,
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
    xLabel: G,
    yLabel: "Bits",
  }),
  heat: {
    title: "The transition",
    caption: "With more features, the peak sharpens and moves to ln 2.",
    xLabel: G,
    yLabel: "Specific heat (levels²)",
  },
  meanLevel: { title: "How many features are in use", xLabel: G, yLabel: "Mean level" },
  byFeature: {
    title: "Moments and marginals",
    caption: "The last is the weight with which the features up to here still follow their own prior.",
    xLabel: FEATURE,
    yLabel: "Probability",
  },
  mutualInformation: {
    title: "Mutual information (bits)",
    caption: "The diagonal is each feature’s entropy.",
    ...pairs,
  },
  correlations: { title: "Connected correlations", caption: "Feature 1 is independent of the rest.", ...pairs },
  couplings: {
    title: "Couplings",
    caption: "A product of features has that of its lowest, with the sign flipped for each further one.",
    xLabel: FEATURE,
    yLabel: "Coefficient (nats)",
  },
  duplication: {
    title: "Duplicating every feature",
    caption: "The lines cross at the fixed point, ln 2.",
    xLabel: G,
    yLabel: "New g (nats)",
  },
  occupancySeries: ["Training rows", "Prior"],
  occupancy: ({ states, divergence, entropy }: Occupancy) => ({
    title: "Rows at each level",
    caption: `${plural(states, "state")} in use. H[q] = ${entropy.toFixed(2)} nats, and KL(q‖p) = ${divergence.toFixed(2)} nats.`,
    xLabel: "Level: the highest feature that is on",
    yLabel: "Share of rows",
  }),
  saddle: (rows: number) => ({
    title: "Curvature with no features",
    caption: `How pairs of columns vary together in ${plural(rows, "row")}, beyond chance (the paper’s eq. 19).`,
    xLabel: "Column",
    yLabel: "Column",
  }),
  eigenvalues: {
    title: "Its eigenvalues",
    caption: "If they have both signs, the featureless model is a saddle.",
    xLabel: "Rank",
    yLabel: NATS,
  },
  eigenvectors: { title: "The steepest ways up", caption: "The first four eigenvectors." },

  jointByG: (rows: number, features: number) => ({
    title: "Joint likelihood",
    caption: `Each point is a fresh fit of ${plural(features, "feature")} to ${plural(rows, "row")}.`,
    xLabel: G,
    yLabel: NATS,
  }),
  divergenceByG: { title: "KL(q‖p) of the occupied states", xLabel: G, yLabel: "Nats" },
  overlap: { title: "Overlap", caption: "The share of hidden bits that are on in both fits.", xLabel: G, yLabel: G },
  distanceByFeatures: (rows: number) => ({
    title: "As features are added",
    caption: `1 − |cosine| with the final feature, in a fresh fit to ${plural(rows, "row")}. Zero means unchanged.`,
    xLabel: FEATURE,
    yLabel: "Features so far",
  }),
  distanceByRows: (rows: number) => ({
    title: "With fewer rows",
    caption: `Against the feature with the same number, fitted to ${plural(rows, "row")}.`,
    xLabel: FEATURE,
    yLabel: "1 − |cosine|",
  }),
  blocks: (shipped: boolean) => ({
    title: shipped ? "Fitted to the real US rows (precomputed)" : "This model",
    caption: "Root mean square weight on each trait’s ten questions.",
    xLabel: "Trait",
    yLabel: FEATURE,
  }),
  ownRows: {
    title: "Rows of this data set",
    caption: "Their hidden bits are handed to a second model, fitted to other data.",
  },
  translated: (other: DatasetName, exact: boolean) => ({
    title: `The same, as ${datasetNames[other]}`,
    caption: exact ? "Summed over all hidden states (the paper’s eq. 28)." : "At each row’s best hidden state.",
  }),
  translatedLabels: (other: DatasetName) => ({
    title: "And back, by label",
    caption: `What this model makes of the states of each ${datasetNames[other]} label (the paper’s eq. 27).`,
  }),
};
