// Studies that refit the HFM, or join it with another.
import { blockWeights, type Dataset, featureDistances, Hfm, overlap, type Rbm } from "hidden-bits";
import { modelOptions, type RunSettings, settingOf } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Figure, Series } from "../../../protocol/studies.ts";
import { loadSource } from "../../../session/load-source.ts";
import { matrix } from "../../../session/session.ts";
import { freeSource } from "../../../session/source.ts";
import { refitInParallel } from "../../common/worker/refits.ts";
import {
  type Context,
  firstTrainingRows,
  numbered,
  REFIT_ROWS,
  rowsFigure,
  type Study,
  stepUntilDone,
} from "../../common/worker/study.ts";
import { figureText as text } from "../../common/worker/text.ts";

const COUPLINGS = [0.1, 0.4, 0.7, 1, 1.5, 2.5];
/** Refits stop at this many features, where every E-step is still quick. */
const REFIT_FEATURES = 12;

function refit({ settings, own }: Context, data: Dataset, changes: Partial<RunSettings> = {}): Hfm {
  const features = Math.min(settingOf(settings, "features"), REFIT_FEATURES);
  return own(new Hfm(data, modelOptions({ ...settings, features, ...changes })));
}

export const coupling: Study = async function* (context) {
  const data = firstTrainingRows(context, REFIT_ROWS);
  const features = Math.min(settingOf(context.settings, "features"), REFIT_FEATURES);
  const wanted = COUPLINGS.map((g) => ({ ...context.settings, features, g }));
  for await (const reports of refitInParallel(context, wanted, data, context.source.heldOut)) {
    const runs = reports.flatMap(({ fit }, index) => (fit ? [{ ...fit, g: COUPLINGS[index] ?? 0 }] : []));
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

export const stability: Study = async function* (context) {
  const data = firstTrainingRows(context, 2 * REFIT_ROWS);
  const method = settingOf(context.settings, "method") === "soft" ? "soft" : "hard";
  const [whole, path] = [refit(context, data, { method }), [] as Float32Array[]];
  for (let step = whole.status(); !step.done; yield) {
    step = await whole.step();
    if (step.converged) path.push(whole.weights());
  }
  const [final, n] = [whole.weights(), path.length];
  const fromFinal = (weights: Float32Array) => featureDistances(weights, final, data.columns, { eitherSign: true });
  const distances = new Float32Array(n * n).fill(Number.NaN);
  for (const [row, weights] of path.entries()) distances.set(fromFinal(weights), row * n);
  const byFeatures: Figure = { type: "heatmap", ...text.distanceByFeatures(data.rows), values: matrix(distances, n) };
  const series: Series[] = [];
  for (const rows of [4, 2].map((part) => Math.ceil(data.rows / part))) {
    yield [byFeatures, { type: "lines", ...text.distanceByRows(data.rows), series }];
    const smaller = refit(context, context.own(data.slice(0, rows)), { method });
    yield* stepUntilDone(smaller);
    series.push({ name: text.rows(rows), points: numbered(fromFinal(smaller.weights())) });
  }
  yield [byFeatures, { type: "lines", ...text.distanceByRows(data.rows), series }];
};

export const blocks: Study<Hfm | Rbm> = async function* ({ model, source: { blocks, truth } }) {
  if (!blocks || !truth) return;
  if (model.weights().length === 0) throw new Error(text.noFeatures);
  yield [model.weights(), truth].map((weights, index) => ({
    type: "heatmap",
    ...text.blocks(index === 1),
    values: matrix(blockWeights(weights, blocks.of), blocks.names.length),
    columnNames: blocks.names,
  }));
};

export const join: Study<Hfm> = async function* (context) {
  const { model, source, settings, own } = context;
  const { features } = model.status();
  if (features === 0) throw new Error(text.noFeatures);
  const dataset = settings.dataset.startsWith("mnist") ? "fashion" : "mnist-12";
  const other = await loadSource({ model: "hfm", dataset });
  own({ free: () => freeSource(other) });
  const partner = refit(context, other.data, { features, tolerance: 0.01 });
  yield* stepUntilDone(partner);

  const rows = firstTrainingRows(context, 12);
  const { probabilities, exact } = await model.translate(rows, partner);
  const rowNames = Array.from({ length: rows.rows }, (_, row) => String(row + 1));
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
