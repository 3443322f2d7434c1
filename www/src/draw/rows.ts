// Views of rows and features: pictures if the data is images, and a heatmap if it is a table.
import "./gallery.ts";
import "./heatmap.ts";
import { html } from "lit";
import type { Matrix } from "../protocol/matrix.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { type BitGridContent, bitGridText } from "./bit-grid.ts";
import { chances } from "./colours.ts";
import type { GalleryContent } from "./gallery.ts";
import type { HeatmapContent } from "./heatmap.ts";
import type { PanelInput } from "./panel.ts";
import { rowOf } from "./pixels.ts";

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
    rowNames: width ? undefined : (snapshot.rowLabels ?? snapshot.rowNames),
    selectedRow: choices.selected,
    onPick,
    markedPixel,
  });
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
  const { rowNames } = snapshot;
  const content: BitGridContent = {
    description: bitGridText.description(rowNames[choices.selected] ?? "", rowOf(bits, choices.selected)),
    rowNames,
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
