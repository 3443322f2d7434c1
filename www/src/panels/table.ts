// The whole of a table, sorted by hidden state.
import "../draw/table-map.ts";
import { html, nothing } from "lit";
import { chances, classColour } from "../draw/colours.ts";
import { colourKey, frame, type Panel } from "../draw/panel.ts";
import { focusOf } from "../draw/rows.ts";
import type { TableMapContent } from "../draw/table-map.ts";
import { modelOf } from "../models/index.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { FEWEST_IN_VIEW, type TableInView, type TableWindow, WHOLE_TABLE } from "../protocol/table.ts";
import { count, plural, pluralOf } from "../util/format.ts";

/** With more labels than there are colours, a legend would mislead. */
const MOST_LABELS_IN_LEGEND = 10;

const text = {
  title: "The table",
  headings: { labels: "Label", bits: "Hidden bits" },
  shows: { name: "What the cells show", data: "Data", rebuilt: "Reconstruction" },
  zoom: { name: "Zoom", in: "Zoom in", out: "Zoom out" },
  extent({ places: [start, end], rows: lines }: TableInView, rows: number) {
    const which =
      end - start === rows
        ? `All ${plural(rows, "row")}`
        : `Rows ${count(start + 1)} to ${count(end)} of ${count(rows)}`;
    return `${which}, sorted by their hidden bits${lines.length < end - start ? ", and averaged where they share a line" : ""}.`;
  },
  picked({ settings, latents }: Snapshot, { picked }: TableInView, row: number) {
    const { feature } = modelOf(settings).words;
    const used = [...latents.values.subarray(row * latents.columns, (row + 1) * latents.columns)].flatMap(
      (bit, index) => (bit ? [index + 1] : []),
    );
    const what =
      used.length === 0 ? `no ${feature}` : `${used.length === 1 ? feature : pluralOf(feature)} ${used.join(", ")}`;
    return `Picked: row ${picked.name}, with ${what}.`;
  },
  dragging: "Drag to move.",
};

function legend({ labels }: TableInView) {
  if (!labels || labels.names.length > MOST_LABELS_IN_LEGEND) return nothing;
  const entry = (name: string, label: number) =>
    html`<li><i class="dot" style="color: var(--${classColour(label)})"></i>${name}</li>`;
  return html`<ul class="legend">${labels.names.map(entry)}</ul>`;
}

export const table: Panel = ({ snapshot, choices, choose }) => {
  const { table, rows, features } = snapshot;
  if (!table) return frame({ name: "data whole", title: text.title }, nothing);
  const view = choices.table ?? WHOLE_TABLE;
  const mostZoom = Math.max(rows / FEWEST_IN_VIEW.rows, features.columns / FEWEST_IN_VIEW.columns, 1);
  const change = (change: Partial<TableWindow>) => choose({ table: { ...view, ...change } });
  // The view stops at the table's edges, so its middle keeps half of its size away from them.
  const moved = (middle: number, by: number, size: number) =>
    Math.min(Math.max(middle + by * size, size / 2), 1 - size / 2);
  const [start, end] = table.places;
  const zoomBy = (factor: number) => {
    const isPickedInView = table.picked.place >= start && table.picked.place < end;
    change({
      zoom: Math.min(Math.max(view.zoom * factor, 1), mostZoom),
      down: isPickedInView ? (table.picked.place + 0.5) / rows : view.down,
    });
  };
  const focus = focusOf(snapshot);
  const caption = `${text.extent(table, rows)} ${text.picked(snapshot, table, choices.selected)}`;
  const content: TableMapContent = {
    description: caption,
    table,
    colours: chances,
    columnNames: snapshot.columnNames ?? [],
    features: Math.max(snapshot.plannedFeatures, 1),
    headings: text.headings,
    marked: focus?.layer
      ? undefined
      : {
          column: focus?.kind === "cell" ? focus.column : undefined,
          feature: focus?.kind === "bit" ? focus.feature : undefined,
        },
    isZoomed: view.zoom > 1,
    onPick(row, { column, feature }) {
      const inspected =
        column !== undefined
          ? ({ inspected: "cell", column } as const)
          : feature !== undefined && ({ inspected: "bit", feature } as const);
      choose({ row, ...(choices.inspected && inspected && { ...inspected, layer: 0 }) });
    },
    onPan: (down, across) =>
      change({
        down: moved(moved(view.down, 0, (end - start) / rows), down, (end - start) / rows),
        across: moved(view.across, across, (table.columns[1] - table.columns[0]) / features.columns),
      }),
    onZoom: zoomBy,
  };
  const shows = (rebuilt: boolean) =>
    html`<button aria-pressed=${view.rebuilt === rebuilt} @click=${() => change({ rebuilt })}>${rebuilt ? text.shows.rebuilt : text.shows.data}</button>`;
  const aside = html`${legend(table)} ${colourKey(chances, table.cells.values.some(Number.isNaN))}
    <span class="tools">
      <span class="buttons" role="group" aria-label=${text.shows.name}>${shows(false)}${shows(true)}</span>
      <span class="buttons" role="group" aria-label=${text.zoom.name}>
        <button aria-label=${text.zoom.out} ?disabled=${view.zoom <= 1} @click=${() => zoomBy(0.5)}>−</button>
        <button aria-label=${text.zoom.in} ?disabled=${view.zoom >= mostZoom} @click=${() => zoomBy(2)}>+</button>
      </span>
    </span>`;
  return frame(
    {
      name: "data whole",
      title: text.title,
      aside,
      caption: html`${text.extent(table, rows)} <span class="hint">${text.picked(snapshot, table, choices.selected)} ${view.zoom > 1 ? text.dragging : nothing}</span>`,
    },
    html`<hb-table-map .content=${content}></hb-table-map>`,
  );
};
