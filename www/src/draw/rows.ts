// Rows of data, or features: as pictures where they are images, and by name where they are a table's.
import "./gallery.ts";
import "./heatmap.ts";
import { html } from "lit";
import { panelText as text } from "../panels/text.ts";
import type { Matrix, Snapshot } from "../protocol/snapshot.ts";
import { chances, chancesFor } from "./colours.ts";
import type { GalleryContent } from "./gallery.ts";
import type { HeatmapContent } from "./heatmap.ts";
import type { PanelInput } from "./panel.ts";

/** A list of features names about this many columns in all, and from 3 to 8 for each. */
const NAMED_COLUMNS = 32;

export const gallery = (content: GalleryContent) => html`<hb-gallery .content=${content}></hb-gallery>`;
export const heatmap = (content: HeatmapContent) => html`<hb-heatmap .content=${content}></hb-heatmap>`;

export function rowsView({ width, ...content }: HeatmapContent & { width?: number }) {
  if (width === undefined) return heatmap(content);
  const { values: pictures, rowNames, selectedRow } = content;
  const label = rowNames && ((index: number) => rowNames[index] ?? "");
  return gallery({ ...content, pictures, width, label, outlined: (index) => index === selectedRow });
}

/** The shown rows in some form, with the selected one outlined. */
export function examples(
  { snapshot, choices, choose }: PanelInput,
  values: Matrix,
  description: string,
  colours = chances,
) {
  const { width, columnNames } = snapshot;
  const onPick = (selected: number, column?: number) =>
    choose({
      selected,
      sketch: undefined,
      ...(choices.inspected && column !== undefined && { inspected: "cell", column, layer: 0 }),
    });
  const variable = snapshot.inspection?.variable;
  const markedPixel =
    variable?.kind === "cell" && !variable.layer
      ? { picture: variable.row - snapshot.firstRow, pixel: variable.column }
      : undefined;
  return rowsView({
    description,
    values,
    width,
    colours,
    columnNames,
    rowNames: snapshot.rowNames,
    selectedRow: choices.selected,
    onPick,
    markedPixel,
  });
}

/** A Hamming Machine's chances never pass σ(±λ f), so the full map would leave its pictures dim. */
export const reconstructionColours = ({ settings }: Snapshot, { values }: Matrix) =>
  settings.model === "hamming" ? chancesFor(values) : chances;

/** Each feature as the names of its strongest columns. */
export function namedFeatures(
  { values, rows, columns }: Matrix,
  names: readonly string[],
  used: (feature: number) => boolean,
) {
  const shown = Math.min(Math.max(Math.floor(NAMED_COLUMNS / rows), 3), 8);
  // Among equal weights, those that few other features share say the most.
  const featuresSharing = ({ weight, column }: { weight: number; column: number }) =>
    Array.from({ length: rows }).filter((_, feature) => values[feature * columns + column] === weight).length;
  const item = (feature: number) => {
    const weights = [...values.subarray(feature * columns, (feature + 1) * columns)];
    const strongest = Math.max(...weights.map(Math.abs));
    const notable = names
      .map((name, column) => ({ name, weight: weights[column] ?? 0, column }))
      .filter(({ weight }) => Math.abs(weight) > strongest / 2)
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight) || featuresSharing(a) - featuresSharing(b));
    const chips = notable
      .slice(0, shown)
      .map(
        ({ name, weight }) =>
          html`<span class=${weight > 0 ? "for" : "against"}>${weight > 0 ? "" : "−"}${text.features.column(name)}</span> `,
      );
    return html`<li class=${used(feature) ? "used" : ""}>${chips}${text.features.others(notable.length, shown)}</li>`;
  };
  return html`<div class="named" tabindex="0"><ol>${Array.from({ length: rows }, (_, feature) => item(feature))}</ol></div>`;
}
