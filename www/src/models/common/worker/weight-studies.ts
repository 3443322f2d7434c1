// The studies of models whose features are real weights.
import { blockWeights, featureDistances, Hfm, Rbm } from "hidden-bits";
import { matrix } from "../../../protocol/matrix.ts";
import type { AnyModel } from "../../../protocol/models.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Series } from "../../../protocol/studies.ts";
import { type Context, firstTrainingRows, NO_FEATURES, rowsFigure, type Study } from "./study.ts";
import { text } from "./text.ts";

const GROWN = { rows: 5000, features: 16, epochsEach: 30 };

type WithWeights = Extract<AnyModel, { weights(): Float32Array }>;

/** Shows how much of each feature's weight falls on each block of columns, such as a trait's questions. */
export const blocks: Study<WithWeights> = async function* ({ model, source: { blocks, truth } }) {
  if (!blocks || !truth) return;
  if (model.weights().length === 0) throw new Error(NO_FEATURES);
  yield [model.weights(), truth].map((weights, index) => ({
    type: "heatmap",
    ...text.blocks(index === 1),
    values: matrix(blockWeights(weights, blocks.of), blocks.names.length),
    columnNames: blocks.names,
  }));
};

/** Grows an HFM and an RBM one feature at a time, and compares how much their earlier features move. */
export const drift: Study = async function* (context) {
  const data = firstTrainingRows(context, GROWN.rows);
  const series: Series[] = [];
  const { features, epochsEach } = GROWN;
  const hfm = context.freeLater(new Hfm(data, { features, growth: "paper", backend: "cpu" }));
  const rbm = context.freeLater(new Rbm(data, { features, growEvery: epochsEach, epochs: epochsEach }));
  for (const [index, model] of [hfm, rbm].entries()) {
    const path: Float32Array[] = [];
    for (let step = model.status(); !step.done; yield) {
      step = await model.step();
      if (step.phase === "grow" && step.features > 1)
        path.push(model.weights().slice(0, (step.features - 1) * data.columns));
    }
    const meanDistance = (weights: Float32Array, index: number): Point => {
      const distances = featureDistances(weights, model.weights(), data.columns, { eitherSign: true });
      return [index + 1, distances.reduce((sum, distance) => sum + distance) / distances.length];
    };
    series.push({ name: text.driftSeries[index] ?? "", points: path.map(meanDistance) });
    yield [{ type: "lines", ...text.drift(data.rows, features), series }];
  }
};

/** Shows all the features beside some generated rows. `caption` says how those were made, if not from the prior. */
export async function* featureGallery(
  { model, source, freeLater }: Context<WithWeights>,
  caption?: string,
): ReturnType<Study> {
  const { probabilities, data } = model.generate(24);
  freeLater(data);
  yield [
    { ...rowsFigure(source, text.allFeatures, model.weights()), signed: true },
    rowsFigure(source, text.generatedChances(caption), probabilities),
  ];
}
