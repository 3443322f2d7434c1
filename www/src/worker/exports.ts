// Writes a run's numbers as files.
import { type RowRange, toCsv, toNpy } from "hidden-bits";
import type { ExportFormat } from "../protocol/worker-api.ts";
import type { Session } from "../session/session.ts";
import { numberedNames } from "../util/format.ts";

const CELLS_IN_A_PART = 1 << 20;

interface Table {
  rows: number;
  columnNames: readonly string[];
  annotations: [name: string, cells: readonly string[]][];
  /** The shape of a row, if it is a picture. */
  picture?: number[];
  values(rows: Required<RowRange>): Float32Array;
}

function whole(values: Float32Array, columnNames: readonly string[]): Table {
  const width = columnNames.length;
  const part = ({ start, end }: Required<RowRange>) => values.subarray(start * width, end * width);
  return { rows: values.length / width, columnNames, annotations: [], values: part };
}

function curve({ series, xAxes }: Session, name: string): Table {
  return whole(Float32Array.from(series[name]?.flat() ?? []), [xAxes[name] ?? "", name]);
}

function tableOf(session: Session, name: string): Table {
  const { model, source } = session;
  const { width, rowNumbers, ids, labels } = source;
  const columnNames = source.columnNames ?? numberedNames(model.columns, "pixel ");
  const picture = width === undefined ? undefined : [model.columns / width, width];
  const features = session.meanFeatures();
  const count = features.length / model.columns;
  const annotations: Table["annotations"] = [["row", rowNumbers ?? numberedNames(model.rows)]];
  if (ids) annotations.push(["id", ids]);
  if (labels) annotations.push(["label", labels.of.map((label) => labels.names[label] ?? "")]);
  const ofRows = { rows: model.rows, annotations };
  switch (name) {
    case "features":
      return { ...whole(features, columnNames), picture, annotations: [["feature", numberedNames(count)]] };
    case "bias":
      return { ...whole(session.bias(), columnNames), picture };
    case "noiseRates":
      return { ...whole(session.noiseRates(), columnNames), picture, annotations: [["rate", ["background", "hit"]]] };
    case "latents":
      return { ...ofRows, columnNames: numberedNames(count, "feature "), values: (rows) => model.meanLatents(rows) };
    case "reconstruction":
      return { ...ofRows, columnNames, picture, values: (rows) => model.reconstruction(rows) };
    default:
      return curve(session, name);
  }
}

export function exported(session: Session, name: string, format: ExportFormat): Blob {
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
