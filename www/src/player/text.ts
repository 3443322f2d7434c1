import type { ModelStatus } from "../protocol/snapshot.ts";
import { count, plural } from "../util/format.ts";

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
  slowMotion: "slow motion",
  rewind: "Rewind",
  stepOf: (step: number, furthest: number) => `step ${count(step)} of ${count(furthest)}`,
  stepsASecond: (steps: number) => `${plural(steps, "step")}/s`,
};

export const playerText = {
  more: "More",
  embed: "Embed",
  inspect: "Inspect",
  compare: "Compare",
  sides: { first: "A", second: "B" },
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

export const numbersText = {
  name: "The numbers behind this picture",
  none: "There is nothing to show yet.",
  bits: "One line for each row, and one column for each hidden bit",
  picture: (index: number) => `Picture ${index + 1}`,
  next: (index: number, tables: number) => `Table ${index + 1} of ${tables}: next`,
  cell: (value: number) =>
    Number.isNaN(value) ? "?" : String(Number(value.toPrecision(Math.abs(value) < 1 ? 3 : 6))).replace("-", "−"),
};
