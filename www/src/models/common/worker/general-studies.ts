// The studies that every model has.
import { Dataset, LogisticPca, labelInformation, neighbourAgreement, pca, Tsne } from "hidden-bits";
import type { AnyModel } from "../../../protocol/models.ts";
import { type RunSettings, settingOf } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Figure } from "../../../protocol/studies.ts";
import type { GeneralStudyName } from "../protocol.ts";
import { models, size } from "./comparing.ts";
import {
  type Context,
  firstTrainingRows,
  loadOtherSource,
  NO_FEATURES,
  numbered,
  range,
  rowsFigure,
  type Study,
} from "./study.ts";
import { text } from "./text.ts";

const MAPPED_ROWS = 700;
const MIN_TSNE_ROWS = 5;
const UNSEEN_ROWS = 12;

/** What the general studies need to know about a model. */
export interface ModelTraits<Model extends AnyModel> {
  /** The hidden bits of the first training rows, if something better than `latents()` describes them. */
  meanLatents?(model: Model, rows: number): Float32Array;
  /** How rows are generated, if not by drawing hidden bits from the prior. */
  generatedCaption?(settings: RunSettings): string;
  /** A further sentence about how the model takes rows of another data set. */
  transferRemark?(context: Context<Model>, rows: Dataset): Promise<string>;
}

type GeneralStudy = <Model extends AnyModel>(context: Context<Model>, traits: ModelTraits<Model>) => ReturnType<Study>;

function latentsOf<Model extends AnyModel>(model: Model, { meanLatents }: ModelTraits<Model>, rows: number) {
  const latents = meanLatents?.(model, rows) ?? model.latents({ end: rows });
  if (latents.length === 0) throw new Error(NO_FEATURES);
  return { latents, width: latents.length / rows };
}

const generate: GeneralStudy = async function* ({ model, source, settings, freeLater }, { generatedCaption }) {
  const { probabilities, data } = model.generate(24, settingOf(settings, "seed"));
  yield [
    rowsFigure(source, text.generatedChances(generatedCaption?.(settings)), probabilities),
    rowsFigure(source, text.generatedRows, freeLater(data).values()),
  ];
};

const map: GeneralStudy = async function* (context, traits) {
  const { source, freeLater } = context;
  const data = firstTrainingRows(context, MAPPED_ROWS);
  const { latents, width } = latentsOf(context.model, traits, data.rows);
  const labels = source.labels?.of.slice(0, data.rows);
  const scatter = (title: string, places: Float32Array): Figure => {
    const place = (row: number): Point => [places[2 * row] ?? 0, places[2 * row + 1] ?? 0];
    const rowsWith = (label: number) => range(data.rows).filter((row) => (labels?.[row] ?? 0) === label);
    const series = (source.labels?.names ?? [""]).map((name, label) => ({ name, points: rowsWith(label).map(place) }));
    const score = labels && neighbourAgreement(places, 2, labels);
    return {
      type: "scatter",
      title,
      caption: text.agreement(data.rows, score),
      score,
      series: series.filter(({ points }) => points.length > 0),
      ...text.mapAxes,
    };
  };
  const linear = scatter(text.pca, pca(latents, width).scores);
  yield [linear];
  if (data.rows < MIN_TSNE_ROWS) return;
  const tsne = freeLater(new Tsne(latents, width));
  const logistic = freeLater(new LogisticPca(data));
  for (let done = false; !done; ) {
    done = (await tsne.step()).done;
    for (const _ of range(10)) await logistic.step();
    done &&= (await logistic.step()).done;
    yield [linear, scatter(text.tsne, tsne.map()), scatter(text.logisticPca, logistic.scores())];
  }
};

const labels: GeneralStudy = async function* (context, traits) {
  const { latents, width } = latentsOf(context.model, traits, context.model.rows);
  const bits = labelInformation(latents, width, context.source.labels?.of ?? []);
  yield [{ type: "lines", ...text.labelInformation, series: [{ name: "", points: numbered(bits) }] }];
};

/** Rows from the reader's EMNIST file, which stores its images transposed, or else from a shipped set. */
async function unseenRows(context: Context): Promise<Dataset> {
  const { settings, file, freeLater } = context;
  if (!file) {
    const dataset = settings.dataset === "fashion" ? "mnist-28" : "fashion";
    return (await loadOtherSource(context, { dataset, rows: UNSEEN_ROWS })).data;
  }
  const all = freeLater(Dataset.parse(new Uint8Array(await file.arrayBuffer()), { transpose: true, threshold: 127 }));
  if (all.width !== 28 || all.columns !== 28 * 28) throw new Error(text.notImages);
  return freeLater(all.select(range(UNSEEN_ROWS).map((index) => Math.floor((index * all.rows) / UNSEEN_ROWS))));
}

const transfer: GeneralStudy = async function* (context, { transferRemark }) {
  const { model, source } = context;
  const rows = await unseenRows(context);
  const restored = await model.restore(rows);
  const remark = await transferRemark?.(context, rows);
  yield [
    rowsFigure(source, text.unseenRows, rows.values()),
    rowsFigure(source, text.restoredRows(rows.errorRate(restored), remark), restored),
  ];
};

export const generalStudies = <Model extends AnyModel>(
  traits: ModelTraits<Model>,
): Record<GeneralStudyName, Study<Model>> => ({
  generate: (context) => generate(context, traits),
  map: (context) => map(context, traits),
  labels: (context) => labels(context, traits),
  size,
  models,
  transfer: (context) => transfer(context, traits),
});
