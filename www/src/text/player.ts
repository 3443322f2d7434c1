import type { ModelStatus } from "../run/snapshot.ts";
import { count, plural } from "./format.ts";

export const transportText = {
  name: "Transport",
  reset: "Reset",
  play: "Play",
  pause: "Pause",
  again: "Replay",
  steps: { label: "Step", help: "Carry out one phase" },
  bits: { label: "One bit", help: "Redraw a single bit, and show its probability" },
  speed: "Speed",
  fullSpeed: "full",
  stepsASecond: (steps: number) => `${plural(steps, "step")}/s`,
};

export const playerText = {
  more: "More",
  loading: "Loading the model and its data…",
  cpuOnly: "Running on the CPU, because this model needs no GPU.",
  progress: ({ done, step }: ModelStatus) =>
    done ? `Finished after ${plural(step, "step")}.` : `Step ${count(step)}.`,
};

export const troubleText = {
  crash: (detail: string) =>
    `The background worker stopped${detail ? ` (${detail})` : ""}. Your work is kept, and a restart carries on from this step.`,
  stall: () => "The background worker has not answered for a while. You can wait, or restart the run.",
  refusal: (detail: string) => detail,
  study: (detail: string) => detail,
  download: "The data set could not be downloaded. Check your connection, then restart.",
  restart: "Restart",
};
