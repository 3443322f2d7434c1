import { benchmark } from "./benchmark.ts";
import { errorCurve, likelihoodByEpoch, likelihoodByFeatures, objectiveCurve } from "./curves.ts";
import { clean, noisy, restored, sketch } from "./denoising.ts";
import { features, flow, generated } from "./flow.ts";
import { chains, layers, origin, shipped } from "./lab.ts";
import { phases } from "./phases.ts";
import { studies } from "./studies.ts";

/** Every panel that a preset can name. */
export const panels = {
  flow,
  features,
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
  benchmark,
};

export type PanelName = keyof typeof panels;
