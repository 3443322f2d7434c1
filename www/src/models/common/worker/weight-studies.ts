// Studies of what more codes or features do.
import { featureDistances, Hamming, Hfm, Rbm } from "hidden-bits";
import { settingOf } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Series } from "../../../protocol/studies.ts";
import { optionLabel } from "../../controls.ts";
import { firstTrainingRows, range, rowsFigure, type Study, stepUntilDone } from "./study.ts";
import { figureText as text } from "./text.ts";

const FEW_ROWS = 100;
const MOST_CODES = 9;
const GROWN = { rows: 5000, features: 16, epochsEach: 30 };

export const errors: Study = async function* (context) {
  const [data, series] = [firstTrainingRows(context, FEW_ROWS), [] as Series[]];
  for (const kind of ["minimal", "sparse", "signed"] as const) {
    const points: Point[] = [];
    series.push({ name: optionLabel(kind), points });
    for (const codes of range(MOST_CODES).map((index) => index + 1)) {
      const machine = context.own(new Hamming(data, { kind, codes, seed: settingOf(context.settings, "seed") }));
      yield* stepUntilDone(machine);
      points.push([codes, 100 * data.errorRate(machine.reconstruction())]);
      yield [{ type: "lines", ...text.errorByCodes(data.rows), series }];
    }
  }
};

export const drift: Study = async function* (context) {
  const [data, series] = [firstTrainingRows(context, GROWN.rows), [] as Series[]];
  const { features, epochsEach } = GROWN;
  const hfm = context.own(new Hfm(data, { features, growth: "paper", backend: "cpu" }));
  const rbm = context.own(new Rbm(data, { features, growEvery: epochsEach, epochs: epochsEach }));
  for (const model of [hfm, rbm]) {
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
    series.push({ name: optionLabel(model === hfm ? "hfm" : "rbm"), points: path.map(meanDistance) });
    yield [{ type: "lines", ...text.drift(data.rows, features), series }];
  }
};

export const gallery: Study<Hfm | Rbm> = async function* ({ model, source, settings, own }) {
  const { probabilities, data } = model.generate(24);
  own(data);
  yield [
    { ...rowsFigure(source, text.allFeatures, model.weights()), signed: true },
    rowsFigure(source, text.generatedChances(settings), probabilities),
  ];
};
