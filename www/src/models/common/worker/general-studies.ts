// Studies of any model.
import {
  Dataset,
  Hamming,
  LogisticPca,
  labelInformation,
  neighbourAgreement,
  pca,
  Rbm,
  SizeSelection,
  Tsne,
} from "hidden-bits";
import { settingOf } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Figure } from "../../../protocol/studies.ts";
import { loadSource } from "../../../session/load-source.ts";
import { freeSource } from "../../../session/source.ts";
import {
  type Context,
  firstTrainingRows,
  numbered,
  REFIT_ROWS,
  range,
  remake,
  rowsFigure,
  type Study,
} from "./study.ts";
import { figureText as text } from "./text.ts";

const MAPPED_ROWS = 700;
const FEWEST_FOR_TSNE = 5;
const FEWEST_CELLS_TO_CHOOSE = 100;

function latentsOf({ model }: Context, rows: number): [values: Float32Array, width: number] {
  const values = model instanceof Hamming ? model.meanLatents({ end: rows }) : model.latents({ end: rows });
  if (values.length === 0) throw new Error(text.noFeatures);
  return [values, values.length / rows];
}

export const generate: Study = async function* ({ model, source, settings, own }) {
  const { probabilities, data } = model.generate(24, settingOf(settings, "seed"));
  yield [
    rowsFigure(source, text.generatedChances(settings), probabilities),
    rowsFigure(source, text.generatedRows, own(data).values()),
  ];
};

export const map: Study = async function* (context) {
  const { source, own } = context;
  const data = firstTrainingRows(context, MAPPED_ROWS);
  const [latents, width] = latentsOf(context, data.rows);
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
  if (data.rows < FEWEST_FOR_TSNE) return;
  const [tsne, logistic] = [own(new Tsne(latents, width)), own(new LogisticPca(data))];
  for (let done = false; !done; ) {
    done = (await tsne.step()).done;
    for (const _ of range(10)) await logistic.step();
    done &&= (await logistic.step()).done;
    yield [linear, scatter(text.tsne, tsne.map()), scatter(text.logisticPca, logistic.scores())];
  }
};

export const labels: Study = async function* (context) {
  const [latents, width] = latentsOf(context, context.model.rows);
  const bits = labelInformation(latents, width, context.source.labels?.of ?? []);
  yield [{ type: "lines", ...text.labelInformation, series: [{ name: "", points: numbered(bits) }] }];
};

export const size: Study = async function* (context) {
  const { settings, own } = context;
  const name = settings.model === "hamming" ? "codes" : "features";
  const [now, soft] = [settingOf(settings, name), settings.model === "hfm" && settingOf(settings, "method") === "soft"];
  const largest = Math.min(
    Math.ceil(1.5 * now) + 1,
    Math.max(now, soft || settingOf(settings, "scheme") === "joint" ? 12 : 64),
  );
  const sizes = [...new Set([now, ...range(6).map((i) => Math.ceil(((i + 1) * largest) / 6))])].sort((a, b) => a - b);
  const data = firstTrainingRows(context, REFIT_ROWS / 2);
  if (data.rows * data.columns - data.missingCells < FEWEST_CELLS_TO_CHOOSE)
    throw new Error(text.tooFewCells(FEWEST_CELLS_TO_CHOOSE));
  const selection = own(
    new SizeSelection(data, { sizes, model: (kept, size) => remake(settings, kept, { [name]: size }) }),
  );
  for (let step = await selection.step(), shown = 0; shown < sizes.length; step = await selection.step()) {
    const points = step.scores.map(({ size, logScore }): Point => [size, logScore]);
    yield points.length === shown
      ? undefined
      : [{ type: "lines", ...text.size(name, data.rows, step.best), series: [{ name: "", points }] }];
    shown = points.length;
  }
};

const UNSEEN_ROWS = 12;

/** Rows from the reader's EMNIST file, which stores its images transposed, or else from a shipped set. */
async function unseenRows({ settings, file, own }: Context): Promise<Dataset> {
  if (!file) {
    const dataset = settings.dataset === "fashion" ? "mnist-28" : "fashion";
    const other = await loadSource({ model: settings.model, dataset, rows: UNSEEN_ROWS });
    own({ free: () => freeSource(other) });
    return other.data;
  }
  const all = own(Dataset.parse(new Uint8Array(await file.arrayBuffer()), { transpose: true, threshold: 127 }));
  if (all.width !== 28 || all.columns !== 28 * 28) throw new Error(text.notImages);
  return own(all.select(range(UNSEEN_ROWS).map((index) => Math.floor((index * all.rows) / UNSEEN_ROWS))));
}

export const transfer: Study = async function* (context) {
  const { model, source } = context;
  const rows = await unseenRows(context);
  const restored = await model.restore(rows);
  const logWeightGap =
    model instanceof Rbm
      ? (await model.stateWeight(rows)) - (await model.stateWeight(firstTrainingRows(context, 200)))
      : undefined;
  yield [
    rowsFigure(source, text.unseenRows, rows.values()),
    rowsFigure(source, text.clamped(rows.errorRate(restored), logWeightGap), restored),
  ];
};
