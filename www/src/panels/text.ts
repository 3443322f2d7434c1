import { settingOf } from "../protocol/settings.ts";
import type { Matrix, SeriesName, Snapshot } from "../protocol/snapshot.ts";
import { count, percent, plural, signedNumber } from "../util/format.ts";

const cell = ({ width }: Snapshot) => (width ? "pixel" : "cell");
const noun = ({ status }: Snapshot) => (status.model === "hamming" ? "code" : "feature");

export const panelText = {
  missing: "missing",
  data: {
    title: "Data",
    caption(snapshot: Snapshot) {
      const { settings, data, rows } = snapshot;
      const noise = settingOf(settings, "noise");
      const flipped = noise > 0 ? `, ${percent(noise, 0)} of ${cell(snapshot)}s flipped` : "";
      return `${data.rows} of ${count(rows)} rows${flipped}. Pick one.`;
    },
  },
  latents: {
    title: "Hidden bits",
    caption: (snapshot: Snapshot) => `Which ${noun(snapshot)}s each row uses.`,
    description({ values, columns }: Matrix, firstRow: number, row: number) {
      const bits = values.slice(row * columns, (row + 1) * columns).join(" ");
      return `Hidden bits of row ${firstRow + row + 1}: ${bits || "none yet"}`;
    },
  },
  features: {
    title: ({ status }: Snapshot) => (status.model === "hamming" ? "Codes" : "Features"),
    caption: (snapshot: Snapshot) =>
      snapshot.truth?.cosines
        ? "Weights, and their cosines with the truth."
        : snapshot.width
          ? `Outlined: the ${noun(snapshot)}s that the picked row uses.`
          : `${plural(snapshot.features.rows, noun(snapshot))}, by ${snapshot.status.model === "hamming" ? "some of their" : "their strongest"} columns.${snapshot.features.values.some((x) => x < 0) ? " − is against." : ""}`,
    description: (snapshot: Snapshot) =>
      [
        plural(snapshot.features.rows, noun(snapshot)),
        ...(snapshot.truth?.cosines ?? []).map((c) => `cosine ${c.toFixed(2)}`),
      ].join(", "),
    label: (index: number, cosine?: number) =>
      `${index + 1}${cosine === undefined ? "" : `: ${signedNumber(cosine, 2)}`}`,
    others: (all: number, shown: number) => (all === 0 ? "empty" : all > shown ? `and ${count(all - shown)} more` : ""),
    /** A bare number would look like a weight. */
    column: (name: string) => (/^\d+$/.test(name) ? `#${name}` : name),
    planted: "Truth",
    found: "Found",
  },
  reconstruction: {
    title: "Reconstruction",
    caption(snapshot: Snapshot) {
      const { status } = snapshot;
      const basis =
        status.model === "hamming" && status.samples > 0
          ? `over ${plural(status.samples, "sample")}`
          : "given the hidden bits";
      return `Chance of a lit ${cell(snapshot)}, ${basis}.`;
    },
  },
  layer: (number: number, lambda: number) => ({
    latents: {
      title: `Layer ${number}: hidden bits`,
      caption: `They explain layer ${number - 1}’s bits, with λ = ${lambda.toFixed(2)}.`,
    },
    codes: { title: `Layer ${number}: codes`, caption: `The codes of layer ${number - 1} that each one calls on.` },
    pictures: { title: "Its codes as data", caption: "What each code makes on its own." },
    reconstruction: { title: `From layer ${number}`, caption: "The layers beneath are averaged out." },
  }),
  chains: { title: "The machine’s own rows", caption: "Where the negative phase’s chains stand." },
  shipped: { title: "Fitted to the real data", caption: "Precomputed: each feature’s strongest columns." },
  generated: {
    title: "Generated",
    caption: "Hidden bits drawn from the prior, shown as each pixel’s chance.",
  },
};

export const curveText = {
  errorTitle: "Error",
  objectiveTitle: "EM’s objective",
  objectiveCaption: ({ settings }: Snapshot) =>
    settingOf(settings, "method") === "all-at-once"
      ? "Numbered by features. An assignment never lowers it."
      : "Numbered by features. It may dip as one is added; no E- or M-step lowers it.",
  likelihoodTitle: "Log-likelihood",
  likelihoodCaption: ({ heldOutRows, status }: Snapshot, estimated: boolean) =>
    [
      heldOutRows ? `${plural(heldOutRows, "row")} are held out.` : "",
      estimated ? `Hollow points are estimates${status.model === "hfm" ? ": lower bounds" : ""}.` : "",
    ].join(" "),
  epochs: "Epochs",
  steps: "Steps",
  features: "Number of features",
  wrongPixels: (snapshot: Snapshot) => `Wrong ${cell(snapshot)}s (log)`,
  nats: "Nats per row",
  series: {
    objective: "Now",
    dataError: "Current state against the data",
    cleanError: "Reconstruction against the clean rows",
    trainingJoint: "Training joint",
    trainingMarginal: "Training marginal",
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
    title: "Damage a picture",
    caption: "Draw on the picked row, or on a blank. Erased pixels count as dark, covered ones as unknown.",
    brush: "Brush",
    tools: { draw: "Draw", erase: "Erase", cover: "Cover" },
    undo: "Undo",
    blank: "Blank",
    pad: "Your picture",
    keys: "Drawing pad. Arrow keys move the brush, Space paints, and Shift with an arrow paints while moving.",
    result: "Your picture, restored",
  },
};
