import { errorCurve, likelihoodByEpoch, likelihoodByFeatures, objectiveCurve } from "../draw/curves.ts";
import { benchmark } from "./benchmark.ts";
import { clean, noisy, restored, sketch } from "./denoising.ts";
import { data, features, flow, generated, latents, reconstruction } from "./flow.ts";
import { chains, layers, origin, shipped } from "./origin.ts";
import { phases } from "./phases.ts";
import { figures, studies } from "./studies.ts";

/** Every panel that a preset can name. */
export const panels = {
  flow,
  data,
  latents,
  features,
  reconstruction,
  generated,
  errorCurve,
  objectiveCurve,
  likelihoodByFeatures,
  phases,
  clean,
  noisy,
  restored,
  sketch,
  likelihoodByEpoch,
  chains,
  layers,
  origin,
  shipped,
  studies,
  figures,
  benchmark,
};

export type PanelName = keyof typeof panels;
