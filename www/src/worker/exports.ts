// Writes a run's numbers as files.
import { Hamming, type RowRange, toCsv, toNpy } from "hidden-bits";
import type { ExportFormat, ExportName } from "../protocol/exports.ts";
import type { SeriesName } from "../protocol/snapshot.ts";
import type { Session } from "../session/session.ts";

const CELLS_IN_A_PART = 1 << 20;

interface Table {
  rows: number;
  columnNames: readonly string[];
  annotations: [name: string, cells: readonly string[]][];
  /** The shape of a row, if it is a picture. */
  picture?: number[];
  values(rows: Required<RowRange>): Float32Array;
}

const numbered = (count: number, prefix = "") => Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`);

function whole(values: Float32Array, columnNames: readonly string[]): Table {
  const width = columnNames.length;
  const part = ({ start, end }: Required<RowRange>) => values.subarray(start * width, end * width);
  return { rows: values.length / width, columnNames, annotations: [], values: part };
}

function curve(session: Session, name: SeriesName): Table {
  const perStep = ["objective", "dataError", "cleanError"].includes(name);
  const x = perStep ? "step" : session.settings.model === "rbm" ? "epoch" : "features";
  return whole(Float32Array.from(session.series[name]?.flat() ?? []), [x, name]);
}

function tableOf(session: Session, name: ExportName): Table {
  const { model, source } = session;
  const { width, rowNumbers, ids, labels } = source;
  const columnNames = source.columnNames ?? numbered(model.columns, "pixel ");
  const picture = width === undefined ? undefined : [model.columns / width, width];
  const features = model instanceof Hamming ? model.codes() : model.weights();
  const count = features.length / model.columns;
  const annotations: Table["annotations"] = [["row", rowNumbers ?? numbered(model.rows)]];
  if (ids) annotations.push(["id", ids]);
  if (labels) annotations.push(["label", labels.of.map((label) => labels.names[label] ?? "")]);
  const ofRows = { rows: model.rows, annotations };
  switch (name) {
    case "features":
      return { ...whole(features, columnNames), picture, annotations: [["feature", numbered(count)]] };
    case "bias":
      return { ...whole(model instanceof Hamming ? new Float32Array() : model.bias(), columnNames), picture };
    case "latents":
      return { ...ofRows, columnNames: numbered(count, "feature "), values: (rows) => model.latents(rows) };
    case "reconstruction":
      return { ...ofRows, columnNames, picture, values: (rows) => model.reconstruction(rows) };
    default:
      return curve(session, name);
  }
}

export function exported(session: Session, name: ExportName, format: ExportFormat): Blob {
  const { rows, columnNames, annotations, picture, values } = tableOf(session, name);
  if (format === "npy")
    return new Blob([toNpy(values({ start: 0, end: rows }), [rows, ...(picture ?? [columnNames.length])])]);
  const parts: Blob[] = [];
  for (let start = 0, stride = Math.ceil(CELLS_IN_A_PART / columnNames.length); start < rows; start += stride) {
    const end = Math.min(start + stride, rows);
    const texts = annotations.map(([name, cells]) => [name, cells.slice(start, end)] as const);
    parts.push(new Blob([toCsv(values({ start, end }), columnNames, { annotations: texts, header: start === 0 })]));
  }
  return new Blob(parts, { type: "text/csv" });
}
