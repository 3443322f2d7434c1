// Views of rows and features: pictures if the data is images, and a heatmap or lists of column names if it is a table.
import "./bit-grid.ts";
import "./gallery.ts";
import "./heatmap.ts";
import { html } from "lit";
import type { Matrix } from "../protocol/matrix.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import type { BitGridContent } from "./bit-grid.ts";
import { chances } from "./colours.ts";
import type { GalleryContent } from "./gallery.ts";
import type { HeatmapContent } from "./heatmap.ts";
import type { PanelInput } from "./panel.ts";
import { bitGridText, featureListText } from "./text.ts";

/** A list of features shares about this many column names among them, though each feature gets from 3 to 8. */
const NAMED_COLUMNS = 32;

export const gallery = (content: GalleryContent) => html`<hb-gallery .content=${content}></hb-gallery>`;
export const heatmap = (content: HeatmapContent) => html`<hb-heatmap .content=${content}></hb-heatmap>`;

export function rowsView({ width, ...content }: HeatmapContent & { width?: number }) {
  if (width === undefined) return heatmap(content);
  const { values: pictures, rowNames, selectedRow } = content;
  const label = rowNames && ((index: number) => rowNames[index] ?? "");
  return gallery({ ...content, pictures, width, label, outlined: (index) => index === selectedRow });
}

/**
 * Draws some values for each of the shown rows, such as the data or its reconstruction, and lets the reader pick a row.
 */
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

/** Lists each feature by the names of its strongest columns. */
export function namedFeatures(
  { values, rows, columns }: Matrix,
  names: readonly string[],
  used: (feature: number) => boolean,
) {
  const shown = Math.min(Math.max(Math.floor(NAMED_COLUMNS / rows), 3), 8);
  // Ties are broken in favour of columns that few other features share, since those set this feature apart.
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
          html`<span class=${weight > 0 ? "for" : "against"}>${weight > 0 ? "" : "−"}${featureListText.column(name)}</span> `,
      );
    return html`<li class=${used(feature) ? "used" : ""}>${chips}${featureListText.others(notable.length, shown)}</li>`;
  };
  return html`<div class="named" tabindex="0"><ol>${Array.from({ length: rows }, (_, feature) => item(feature))}</ol></div>`;
}

/** The variable to mark in the panels: the one that was just redrawn, or else the one in the inspector. */
export const focusOf = ({ redrawn, inspection }: Snapshot) => redrawn ?? inspection?.variable;

/** The hidden bits of the shown rows in one layer, with room for `places` features. */
export function bitGrid({ snapshot, choices, choose }: PanelInput, bits: Matrix, places: number, layer = 0) {
  const focus = focusOf(snapshot);
  const marked =
    focus?.kind === "bit" && focus.layer === layer
      ? { row: focus.row - snapshot.firstRow, feature: focus.feature }
      : undefined;
  const content: BitGridContent = {
    description: bitGridText.description(bits, snapshot.firstRow, choices.selected),
    bits,
    places,
    thumbnails: snapshot.data,
    width: snapshot.width,
    selected: choices.selected,
    marked,
    onPick: (selected, feature) =>
      choose({
        selected,
        sketch: undefined,
        ...(choices.inspected && feature !== undefined && { inspected: "bit", feature, layer }),
      }),
  };
  return html`<hb-bit-grid .content=${content}></hb-bit-grid>`;
}
