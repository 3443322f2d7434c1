import type { Domain } from "hidden-bits/settings";
import type { SettingName, Value } from "../run/settings.ts";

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
};

const options: Record<string, string> = {
  hamming: "Hamming Machine",
  hfm: "Hierarchical Feature Model",
  digits: "Calculator digits",
  bars: "Random bars",
  "four-features": "Four features",
  "mnist-12": "MNIST 12×12",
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
};

function range(domain: Domain): string {
  if (domain.type === "flag") return "on or off";
  if (domain.type === "choice") return `one of ${domain.options.join(", ")}`;
  return `a ${domain.type === "integer" ? "whole " : ""}number from ${domain.min} to ${domain.max}`;
}

export const refusal = (name: SettingName, domain: Domain, value: Value) =>
  `${labels[name]} must be ${range(domain)}${value === "" ? "" : `, but it is ${value}`}. The run keeps its old value.`;
