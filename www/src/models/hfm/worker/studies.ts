// The studies that only the HFM has.
import { type Dataset, featureDistances, Hfm, overlap, Prior, saddleMatrix, spectrum } from "hidden-bits";
import { matrix } from "../../../protocol/matrix.ts";
import { modelOptions, type RunSettings, settingOf } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Figure, Series } from "../../../protocol/studies.ts";
import { numberedNames } from "../../../util/format.ts";
import { priorStudy } from "../../common/worker/prior-study.ts";
import { refitInParallel } from "../../common/worker/refits.ts";
import {
  type Context,
  firstTrainingRows,
  loadOtherSource,
  NO_FEATURES,
  numbered,
  REFIT_ROWS,
  rowsFigure,
  type Study,
  stepUntilDone,
} from "../../common/worker/study.ts";
import { text } from "./text.ts";

const COUPLINGS = [0.1, 0.4, 0.7, 1, 1.5, 2.5];
/** Refits have at most this many features, so that every E-step stays quick. */
const REFIT_FEATURES = 12;
const SADDLE_ROWS = 5000;

function refit({ settings, freeLater }: Context, data: Dataset, changes: Partial<RunSettings> = {}): Hfm {
  const features = Math.min(settingOf(settings, "features"), REFIT_FEATURES);
  return freeLater(new Hfm(data, modelOptions({ ...settings, features, ...changes })));
}

interface FinishedFit {
  joint: number;
  heldOut?: number;
  divergence: number;
  latents: Float32Array;
}

/** A refit reports nothing until it has ended. */
export async function refitResult(
  model: Hfm,
  { done, heldOut }: { done: boolean; heldOut?: Dataset },
): Promise<FinishedFit | undefined> {
  if (!done) return undefined;
  return {
    joint: model.status().joint,
    divergence: model.occupancy().divergence,
    latents: model.latents(),
    heldOut: heldOut && (await model.likelihood(heldOut)).joint,
  };
}

export const prior: Study = ({ settings }) => priorStudy(settingOf(settings, "features"), settings);

/** Compares the share of rows at each level with what the prior expects. */
export const occupancy: Study<Hfm> = async function* ({ model }) {
  const { features } = model.status();
  if (features === 0) throw new Error(NO_FEATURES);
  const occupied = model.occupancy();
  const expected = new Prior(features, model.settings.g).summary();
  const series = [occupied, expected].map(({ levels }, index) => ({
    name: text.occupancySeries[index] ?? "",
    points: numbered(levels, 0),
  }));
  yield [{ type: "lines", ...text.occupancy(occupied), series }];
};

/** Shows the curvature of the likelihood at the model with no features. */
export const saddle: Study = async function* (context) {
  const data = firstTrainingRows(context, SADDLE_ROWS);
  const curvature = saddleMatrix(data);
  const { values, vectors } = spectrum(curvature, data.columns);
  yield [
    { type: "heatmap", ...text.saddle(data.rows), values: matrix(curvature, data.columns), signed: true },
    { type: "lines", ...text.eigenvalues, series: [{ name: "", points: numbered(values) }] },
    { ...rowsFigure(context.source, text.eigenvectors, vectors.slice(0, 4 * data.columns)), signed: true },
  ];
};

/** Fits the model again at several values of the coupling g. */
export const coupling: Study = async function* (context) {
  const data = firstTrainingRows(context, REFIT_ROWS);
  const features = Math.min(settingOf(context.settings, "features"), REFIT_FEATURES);
  // Every state is tried, so that the likelihoods on show are exact.
  const wanted = COUPLINGS.map((g) => ({ ...context.settings, features, g, exactLimit: REFIT_FEATURES }));
  for await (const reports of refitInParallel<FinishedFit>(context, wanted, data, context.source.heldOut)) {
    const runs = reports.flatMap(({ result }, index) => (result ? [{ ...result, g: COUPLINGS[index] ?? 0 }] : []));
    const line = (name: string, key: "joint" | "heldOut" | "divergence"): Series[] =>
      runs[0]?.[key] === undefined ? [] : [{ name, points: runs.map((run): Point => [run.g, run[key] ?? 0]) }];
    const overlaps = Float32Array.from(runs.flatMap((a) => runs.map((b) => overlap(a.latents, b.latents))));
    const names = runs.map(({ g }) => String(g));
    yield [
      {
        type: "lines",
        ...text.jointByG(data.rows, features),
        series: [...line(text.training, "joint"), ...line(text.heldOut, "heldOut")],
      },
      { type: "lines", ...text.divergenceByG, series: line("", "divergence") },
      { type: "heatmap", ...text.overlap, values: matrix(overlaps, runs.length), rowNames: names, columnNames: names },
    ];
  }
};

/** Measures how far the features move as more are added, and when there are fewer rows. */
export const stability: Study = async function* (context) {
  const data = firstTrainingRows(context, 2 * REFIT_ROWS);
  const method = settingOf(context.settings, "method") === "soft" ? "soft" : "hard";
  const whole = refit(context, data, { method });
  const path: Float32Array[] = [];
  for (let step = whole.status(); !step.done; yield) {
    step = await whole.step();
    if (step.converged) path.push(whole.weights());
  }
  const final = whole.weights();
  const n = path.length;
  const fromFinal = (weights: Float32Array) => featureDistances(weights, final, data.columns, { eitherSign: true });
  const distances = new Float32Array(n * n).fill(Number.NaN);
  for (const [row, weights] of path.entries()) distances.set(fromFinal(weights), row * n);
  const byFeatures: Figure = { type: "heatmap", ...text.distanceByFeatures(data.rows), values: matrix(distances, n) };
  const series: Series[] = [];
  for (const rows of [4, 2].map((part) => Math.ceil(data.rows / part))) {
    yield [byFeatures, { type: "lines", ...text.distanceByRows(data.rows), series }];
    const smaller = refit(context, context.freeLater(data.slice(0, rows)), { method });
    yield* stepUntilDone(smaller);
    series.push({ name: text.rows(rows), points: numbered(fromFinal(smaller.weights())) });
  }
  yield [byFeatures, { type: "lines", ...text.distanceByRows(data.rows), series }];
};

/** Fits a second HFM to other data, and passes hidden states between the two. */
export const join: Study<Hfm> = async function* (context) {
  const { model, source, settings } = context;
  const { features } = model.status();
  if (features === 0) throw new Error(NO_FEATURES);
  const dataset = settings.dataset.startsWith("mnist") ? "fashion" : "mnist-12";
  const other = await loadOtherSource(context, { dataset });
  const partner = refit(context, other.data, { features, tolerance: 0.01 });
  yield* stepUntilDone(partner);

  const rows = firstTrainingRows(context, 12);
  const { probabilities, exact } = await model.translate(rows, partner);
  const rowNames = numberedNames(rows.rows);
  const figures: Figure[] = [
    { ...rowsFigure(source, text.ownRows, rows.values()), rowNames },
    { ...rowsFigure(other, text.translated(dataset, exact), probabilities), rowNames },
  ];
  if (other.labels) {
    const byLabel = partner.translateLabels(other.labels.of, model);
    figures.push({ ...rowsFigure(source, text.translatedLabels(dataset), byLabel), rowNames: other.labels.names });
  }
  yield figures;
};
