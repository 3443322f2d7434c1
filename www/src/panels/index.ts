import { errorCurve, likelihoodByFeatures, objectiveCurve } from "./curves.ts";
import { clean, noisy, restored, sketch } from "./denoising.ts";
import { features, flow, generated } from "./flow.ts";
import { phases } from "./phases.ts";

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
};

export type PanelName = keyof typeof panels;
