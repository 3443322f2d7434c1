// A matrix as coloured cells, with named or numbered rows and columns.
import type { Matrix } from "../protocol/matrix.ts";
import { type Box, CanvasView, contains, type Surface } from "./canvas-view.ts";
import { type ColourMap, paint } from "./colours.ts";
import { lazily } from "./lazy.ts";
import { type NumberTables, paged } from "./numbers.ts";

export interface HeatmapContent {
  description: string;
  values: Matrix;
  colours: ColourMap;
  rowNames?: readonly string[];
  columnNames?: readonly string[];
  xLabel?: string;
  yLabel?: string;
  selectedRow?: number;
  markedPixel?: { picture: number; pixel: number };
  /** `column` is given for a click, but not when a row is picked with the keyboard. */
  onPick?: (row: number, column?: number) => void;
}

/** On the page a name is cut to this many letters. An export has room for more. */
const LONGEST_NAME = { page: 11, export: 30 };

/** Only a table has long names, so the first demo does not download this. */
const shortening = lazily(() => import("../util/shorten.ts"));

/** Chooses which items to label so that labels do not overlap, if each needs `room` and items are `pitch` apart. */
export function labelled(count: number, pitch: number, room: number): number[] {
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((every) => every * pitch >= room) ?? count;
  return Array.from({ length: Math.floor(count / every) }, (_, index) => (index + 1) * every - 1);
}

class Heatmap extends CanvasView<HeatmapContent> {
  #rows: Box[] = [];

  constructor() {
    super();
    this.listen("click", (event) => {
      const [x, y] = this.locate(event);
      const row = this.#rows.findIndex((box) => contains(box, x, y));
      const box = this.#rows[row];
      if (box) this.content?.onPick?.(row, Math.floor(((x - box.x) / box.width) * this.content.values.columns));
    });
    this.pickByKeys((steps) => {
      const { values, selectedRow = 0, onPick } = this.content as HeatmapContent;
      onPick?.((selectedRow + steps + values.rows) % values.rows);
    });
  }

  protected numbers(content: HeatmapContent): NumberTables {
    return paged({ ...content, name: content.description });
  }

  protected draw(
    surface: Surface,
    { values, colours, rowNames, columnNames, xLabel, yLabel, selectedRow, markedPixel, onPick }: HeatmapContent,
  ): void {
    const { context, em } = surface;
    const { rows, columns } = values;
    if (rows === 0) return;
    const longest = surface.isExport ? LONGEST_NAME.export : LONGEST_NAME.page;
    const short = (names: readonly string[]) =>
      names.every(({ length }) => length <= longest)
        ? names
        : (shortening(() => this.redraw())?.shortened(names, longest) ?? names.map(() => ""));
    const widest = (names: readonly string[]) => Math.max(...names.map((name) => surface.measure(name)));
    const rowLabels = rowNames && short(rowNames);
    const x = Math.round((yLabel ? 1.9 : 0.8) * em + widest(rowLabels ?? [String(rows)]));
    const width = Math.round(surface.width - x - 0.7 * em);
    const names = width / columns >= 0.75 * em ? columnNames : undefined;
    const vertical = names?.some((name) => surface.measure(name) > 0.95 * (width / columns));
    const columnLabels = names && vertical ? short(names) : names;
    const y = Math.round(0.5 * em);
    const height = Math.round(
      surface.height - y - (vertical ? widest(columnLabels ?? []) + 0.7 * em : 1.4 * em) - (xLabel ? 1.1 * em : 0),
    );

    context.imageSmoothingEnabled = columns > width || rows > height;
    context.drawImage(paint(values.values, columns, colours), x, y, width, height);
    this.#rows = Array.from({ length: rows }, (_, row) => ({
      x,
      y: y + (row * height) / rows,
      width,
      height: height / rows,
    }));
    for (const row of labelled(rows, height / rows, (rowNames ? 0.58 : 0.8) * em)) {
      surface.text(rowLabels?.[row] ?? String(row + 1), x - 0.4 * em, y + ((row + 0.5) * height) / rows, {
        align: "right",
      });
    }
    for (const column of labelled(columns, width / columns, names ? 0 : surface.measure(`${columns}0`))) {
      const name = columnLabels?.[column] ?? String(column + 1);
      const centre = x + ((column + 0.5) * width) / columns;
      surface.text(
        name,
        centre,
        y + height + (vertical ? 0.4 : 0.8) * em,
        vertical ? { angle: -90, align: "right" } : {},
      );
    }
    if (xLabel) surface.text(xLabel, x + width / 2, surface.height - 0.7 * em);
    if (yLabel) surface.text(yLabel, 0.8 * em, y + height / 2, { angle: -90 });
    const chosen = this.#rows[selectedRow ?? -1];
    if (chosen) surface.outline(chosen);
    const marked = markedPixel && this.#rows[markedPixel.picture];
    if (marked)
      surface.outline({ ...marked, x: x + (markedPixel.pixel * width) / columns, width: width / columns }, "mark");
    this.pickable = onPick !== undefined;
  }
}

customElements.define("hb-heatmap", Heatmap);
