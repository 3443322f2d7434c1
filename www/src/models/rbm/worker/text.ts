// The titles and captions of the RBM's studies.
import { plural } from "../../../util/format.ts";

export const text = {
  gibbs: (fromData: boolean, step: number) => ({
    title: fromData ? "Chains from the data" : "Chains from noise",
    caption: `Each cell’s chance after ${plural(step, "block Gibbs step")}.`,
  }),
  generated: (steps: number) =>
    `After ${plural(steps, "Gibbs step")} from noise: true samples only if the chains have mixed.`,
  stateWeights: (gap: number) =>
    `Their states are ${Math.abs(gap).toFixed(0)} nats ${gap < 0 ? "less" : "more"} likely than the training rows’.`,
};
