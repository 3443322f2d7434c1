// The hidden bits of the shown rows: one column for each row, under its thumbnail.
import type { Matrix } from "../protocol/matrix.ts";
import { type Box, CanvasView, contains, type Surface } from "./canvas-view.ts";
import { chances, paint } from "./colours.ts";
import { type NumberTables, paged } from "./numbers.ts";
import { numbersText } from "./text.ts";

export const bitGridText = {
  description: (row: string, bits: Float32Array) => `Hidden bits of row ${row}: ${bits.join(" ") || "none yet"}`,
};

export interface BitGridContent {
  description: string;
  rowNames: readonly string[];
  /** Rows × features. */
  bits: Matrix;
  /** How many features to leave room for. */
  places: number;
  thumbnails: Matrix;
  /** The width of a thumbnail. If there is none, the data is a table, and its rows are named instead. */
  width?: number;
  selected: number;
  marked?: { row: number; feature: number };
  /** `feature` is given for a click, but not when a row is picked with the keyboard. */
  onPick: (row: number, feature?: number) => void;
}

class BitGrid extends CanvasView<BitGridContent> {
  #columns: Box[] = [];
  #featureAt = (_y: number): number | undefined => undefined;

  constructor() {
    super();
    this.pickable = true;
    this.listen("click", (event) => {
      const [x, y] = this.locate(event);
      const row = this.#columns.findIndex((box) => contains(box, x, y));
      if (row >= 0) this.content?.onPick(row, this.#featureAt(y));
    });
    this.pickByKeys((steps) => {
      const { bits, selected, onPick } = this.content as BitGridContent;
      onPick((selected + steps + bits.rows) % bits.rows);
    });
  }

  protected numbers({ bits, rowNames }: BitGridContent): NumberTables {
    return paged({ name: numbersText.bits, values: bits, rowNames });
  }

  protected draw(surface: Surface, content: BitGridContent): void {
    const { bits, rowNames, places, thumbnails, width, selected, marked } = content;
    const { context, em } = surface;
    const margin = Math.round(surface.measure(String(places)) + 0.9 * em);
    const edge = Math.ceil(em / 2);
    const pitch = Math.floor((surface.width - margin - edge) / bits.rows);
    const gap = Math.max(1, Math.round(pitch / 8));
    const height = width ? Math.ceil(thumbnails.columns / width) : 0;
    const header = Math.round(width ? ((pitch - gap) * height) / width : em) + 2 * gap;
    const rise = Math.min(pitch, (surface.height - header - 2 * edge) / places);
    const top = Math.round((surface.height - header - places * rise) / 2);
    const cell = (row: number, feature: number): Box => {
      const y = Math.round(feature * rise);
      const next = Math.round((feature + 1) * rise);
      return {
        x: margin + row * pitch,
        y: top + header + y,
        width: pitch - gap,
        height: next - y - (rise > 3 * gap ? gap : 0),
      };
    };

    const sheet = width && paint(thumbnails.values, width, chances);
    // If there is no room for every row's name, the picked row's is among those that are drawn.
    const named = Math.ceil((Math.max(...rowNames.map(surface.measure)) + 0.3 * em) / pitch);
    const drawName = (name: string, x: number) => {
      const fits = surface.measure(name) / 2 <= Math.min(x, surface.width - x);
      if (fits) surface.text(name, x, top + header / 2);
    };
    this.#featureAt = (y) => (y < top + header ? undefined : Math.floor((y - top - header) / rise));
    this.#columns = Array.from({ length: bits.rows }, (_, row) => {
      const last = cell(row, places - 1);
      context.imageSmoothingEnabled = pitch - gap < 3 * (width ?? 0);
      if (sheet) context.drawImage(sheet, 0, row * height, width, height, last.x, top, last.width, header - 2 * gap);
      else if ((row - selected) % named === 0) drawName(rowNames[row] ?? "", last.x + last.width / 2);
      for (let feature = 0; feature < places; feature++) {
        const box = cell(row, feature);
        const bit = feature < bits.columns ? (bits.values[row * bits.columns + feature] ?? 0) : undefined;
        const on = bit !== undefined && bit > 0.5;
        context.fillStyle = surface.colour(on ? (row === selected && !surface.isExport ? "accent" : "lit") : "well");
        context.globalAlpha = bit === undefined ? 0.4 : 1;
        context.fillRect(box.x, box.y, box.width, box.height);
        context.globalAlpha = 1;
        if (bit !== undefined && Math.min(pitch, rise) - gap >= 0.85 * em) {
          surface.text(on ? "1" : "0", box.x + box.width / 2, box.y + box.height / 2 + 1, {
            colour: on ? "screen" : "muted",
          });
        }
      }
      const y = width ? top : top + header;
      return { x: last.x, y, width: last.width, height: last.y + last.height - y };
    });

    const every = [1, 2, 5, 10, 20, 50].find((every) => every * rise >= 0.85 * em) ?? places;
    for (let number = every; number <= places; number += every) {
      surface.text(String(number), margin - 0.4 * em, cell(0, number - 1).y + rise / 2, { align: "right" });
    }
    const chosen = this.#columns[selected];
    if (chosen) surface.outline(chosen);
    if (marked) surface.outline(cell(marked.row, marked.feature), "mark");
  }
}

customElements.define("hb-bit-grid", BitGrid);
