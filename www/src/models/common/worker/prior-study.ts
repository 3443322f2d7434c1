// The theory of the HFM's prior, at the run's own size and g.
import { type Hfm, Prior, type PriorSummary, saddleMatrix, spectrum } from "hidden-bits";
import { settingOf } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import { matrix } from "../../../session/session.ts";
import { firstTrainingRows, numbered, range, rowsFigure, type Study } from "./study.ts";
import { figureText as text } from "./text.ts";

const SADDLE_ROWS = 5000;

export const prior: Study = async function* ({ settings }) {
  const hamming = settings.model === "hamming";
  const n = hamming
    ? (settingOf(settings, "upperCodes").at(-1) ?? settingOf(settings, "codes"))
    : settingOf(settings, "features");
  const g = settingOf(settings, "g");
  const [here, names] = [new Prior(n, g), text.priorSeries];
  const couplings = range(200).map((step) => ((step + 1) * Math.max(2, g)) / 200);
  const summaries = couplings.map((g) => new Prior(n, g).summary());
  const overG = (key: keyof PriorSummary & keyof typeof names) => ({
    name: names[key],
    points: summaries.map((summary, index): Point => [couplings[index] ?? 0, summary[key]]),
  });
  const perFeature = (name: string, value: (feature: number) => number) => ({
    name,
    points: numbered(range(n).map(value)),
  });
  const square = (values: Float64Array) => matrix(Float32Array.from(values), n);
  const summary = here.summary();
  yield [
    { type: "lines", ...text.entropies(n, g, summary), series: [overG("resolution"), overG("relevance")] },
    { type: "lines", ...text.heat, series: [overG("specificHeat")] },
    {
      type: "lines",
      ...text.byFeature,
      series: [
        perFeature(names.mean, (feature) => here.moment([feature])),
        perFeature(names.allOn, (feature) => here.moment(range(feature + 1))),
        perFeature(names.marginalWeight, (feature) => here.marginalWeight(feature + 1)),
      ],
    },
    { type: "heatmap", ...text.mutualInformation, values: square(here.mutualInformation()) },
    { type: "heatmap", ...text.correlations, values: square(here.correlations()), signed: true },
    {
      type: "lines",
      ...text.couplings,
      series: [
        perFeature(names.coupling, (feature) => here.coupling([feature])),
        perFeature(names.spinCoupling, (feature) => here.spinCoupling([feature])),
      ],
    },
    {
      type: "lines",
      ...text.duplication,
      series: [overG("duplicatedG"), { name: names.unchanged, points: couplings.map((g) => [g, g]) }],
    },
    { type: "lines", ...text.levels, series: [{ name: "", points: numbered(summary.levels, 0) }] },
    { type: "lines", ...text.meanLevel, series: [overG("meanLevel")] },
  ];
};

export const occupancy: Study<Hfm> = async function* ({ model }) {
  const { features } = model.status();
  if (features === 0) throw new Error(text.noFeatures);
  const [occupied, expected] = [model.occupancy(), new Prior(features, model.settings.g).summary()];
  const series = [occupied, expected].map(({ levels }, index) => ({
    name: text.occupancySeries[index] ?? "",
    points: numbered(levels, 0),
  }));
  yield [{ type: "lines", ...text.occupancy(occupied), series }];
};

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
