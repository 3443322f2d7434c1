import type { Domain } from "hidden-bits/settings";
import { datasetNames } from "../panels/data-text.ts";
import type { SettingName, Value } from "../protocol/settings.ts";

export const none = "none";

export const labels: Record<SettingName, string> = {
  model: "Model",
  dataset: "Data",
  rows: "Rows",
  noise: "Noise",
  missing: "Missing",
  seed: "Seed",
  kind: "Kind",
  codes: "Codes",
  sampler: "Sampler",
  lambda: "λ",
  learnLambda: "Learn λ",
  codePrior: "Code prior",
  codeRate: "Code rate",
  latentRate: "Latent rate",
  learnRates: "Learn latent rates",
  search: "Search",
  patience: "Patience",
  burnIn: "Burn-in",
  samples: "Samples",
  features: "Features",
  g: "Coupling g",
  growth: "Growth rule",
  mStep: "M-step",
  ridge: "Ridge",
  tolerance: "Tolerance",
  exactLimit: "Exact limit",
  beam: "Shortlist",
  backend: "Backend",
  upperCodes: "Upper layers",
  scheme: "Scheme",
  steepness: "Steepness",
  latentPrior: "Top prior",
  coolness: "Coolness",
  reheats: "Reheats",
  temperatures: "Temperatures",
  method: "Method",
  firstFeatures: "First learn",
  rounds: "Rounds",
  block: "Block",
  batchSize: "Batch size",
  learningRate: "Learning rate",
  training: "Training",
  gibbsSteps: "Gibbs steps",
  epochs: "Epochs",
  growEvery: "Grow every",
  annealingSteps: "Annealing steps",
  generationSteps: "Generation steps",
};

const options: Record<string, string> = {
  hamming: "Hamming Machine",
  hfm: "Hierarchical Feature Model",
  rbm: "Restricted Boltzmann Machine",
  ...datasetNames,
  hard: "Hard EM",
  soft: "Soft EM",
  "all-at-once": "All at once",
  layerwise: "Layer-wise",
  "fixed-point": "Fixed point",
  cd: "CD-k",
  pcd: "Persistent CD",
  residual: "Along residuals",
  paper: "Worst rows (paper)",
  gibbs: "Plain Gibbs",
  cpu: "CPU",
  gpu: "GPU",
};

export const optionLabel = (option: string) => options[option] ?? option.replace(/^./, (first) => first.toUpperCase());

export const dataHelp = {
  model: "Which model learns.",
  dataset: "What it learns from.",
  rows: "How many rows to train on.",
  noise: "The chance that a cell is flipped before the model sees it.",
  missing: "The chance that a cell is hidden from the model.",
  firstFeatures: "If not 0, learns this many features first, then adds the rest and continues.",
};

function range(domain: Domain): string {
  if (domain.type === "flag") return "on or off";
  if (domain.type === "choice") return `one of ${domain.options.join(", ")}`;
  if (domain.type === "list")
    return `up to ${domain.longest} whole numbers from ${domain.min} to ${domain.max}, such as “6, 3”`;
  return `a ${domain.type === "integer" ? "whole " : ""}number from ${domain.min} to ${domain.max}`;
}

export const refusal = (name: SettingName, domain: Domain, value: Value) =>
  `${labels[name]} must be ${range(domain)}${value === "" ? "" : `, but it is ${String(value).slice(0, 40)}`}.`;

export const keptValue = (refusal: string) => `${refusal} The run keeps its old value.`;
