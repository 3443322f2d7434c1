import { settingOf } from "../run/settings.ts";
import type { SeriesName, Snapshot } from "../run/snapshot.ts";
import { count, percent, plural, signedNumber } from "./format.ts";

const noun = ({ status }: Snapshot) => (status.model === "hamming" ? "code" : "feature");

export const panelText = {
  missing: "missing",
  data: {
    title: "Data",
    caption({ settings, data }: Snapshot) {
      const noise = settingOf(settings, "noise");
      const flipped = noise > 0 ? `, ${percent(noise, 0)} of pixels flipped` : "";
      return `${data.rows} of ${count(settingOf(settings, "rows"))} rows${flipped}. Pick one.`;
    },
  },
  latents: {
    title: "Hidden bits",
    caption: (snapshot: Snapshot) => `Which ${noun(snapshot)}s each picture uses.`,
    description(snapshot: Snapshot, row: number) {
      const { values, columns } = snapshot.latents;
      const bits = values.slice(row * columns, (row + 1) * columns).join(" ");
      return `Hidden bits of row ${snapshot.firstRow + row + 1}: ${bits || "none yet"}`;
    },
  },
  features: {
    title: ({ status }: Snapshot) => (status.model === "hamming" ? "Codes" : "Features"),
    caption: (snapshot: Snapshot) =>
      snapshot.truth?.cosines
        ? "Weights, and their cosines with the truth."
        : `Outlined: the ${noun(snapshot)}s that the picked row uses.`,
    description: (snapshot: Snapshot) =>
      [
        plural(snapshot.features.rows, noun(snapshot)),
        ...(snapshot.truth?.cosines ?? []).map((c) => `cosine ${c.toFixed(2)}`),
      ].join(", "),
    label: (index: number, cosine?: number) =>
      `${index + 1}${cosine === undefined ? "" : `: ${signedNumber(cosine, 2)}`}`,
    planted: "Truth",
    found: "Found",
  },
  reconstruction: {
    title: "Reconstruction",
    caption: ({ status }: Snapshot) =>
      status.model === "hamming" && status.samples > 0
        ? `Chance of a lit pixel, over ${plural(status.samples, "sample")}.`
        : "Chance of a lit pixel, given the hidden bits.",
  },
  generated: {
    title: "Generated",
    caption: "Hidden bits drawn from the prior, shown as each pixel’s chance.",
  },
};

export const curveText = {
  errorTitle: "Error",
  objectiveTitle: "EM’s objective",
  objectiveCaption: "Numbered by features. Within a band it never falls.",
  likelihoodTitle: "Log-likelihood",
  estimates: "Hollow points are estimates: lower bounds from searched states.",
  steps: "Steps",
  features: "Number of features",
  wrongPixels: "Wrong pixels (log)",
  nats: "Nats per row",
  series: {
    objective: "Joint + ridge",
    dataError: "Current state against the data",
    cleanError: "Reconstruction against the clean pictures",
    trainingJoint: "Training joint",
    heldOutJoint: "Held-out joint",
    heldOutMarginal: "Held-out marginal",
    plantedJoint: "True weights",
  } satisfies Record<SeriesName, string>,
};

export const denoisingText = {
  wrong: (share: number, orMissing: boolean) => `${percent(share)} wrong${orMissing ? " or missing" : ""}`,
  clean: { title: "Clean", caption: "The machine never sees these." },
  noisy: { title: "Noisy", caption: "All that it learns from." },
  restored: { title: "Restored", caption: "Its chance of each pixel being lit." },
  sketch: {
    title: "Damage a digit",
    caption: "Pick a digit above and draw on it here. Erased pixels count as dark, covered ones as unknown.",
    brush: "Brush",
    tools: { draw: "Draw", erase: "Erase", cover: "Cover" },
    undo: "Undo",
    blank: "Blank",
    pad: "Your picture",
    keys: "Drawing pad. Arrow keys move the brush, Space paints, and Shift with an arrow paints while moving.",
    result: "Your picture, restored",
  },
};
