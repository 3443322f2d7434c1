// The study of the HFM's prior at a run's own size and g. A Hamming Machine can have this prior too.
import { Prior, type PriorSummary } from "hidden-bits";
import { matrix } from "../../../protocol/matrix.ts";
import { type RunSettings, settingOf } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import { numbered, range, type Study } from "./study.ts";
import { text } from "./text.ts";

/** `n` is the number of hidden bits that the prior is over. */
export async function* priorStudy(n: number, settings: RunSettings): ReturnType<Study> {
  const g = settingOf(settings, "g");
  const here = new Prior(n, g);
  const names = text.priorSeries;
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
}
