// A whole table as a heatmap, with each row's label and hidden bits beside it. It can be zoomed, dragged and picked from.
import type { TableInView } from "../protocol/table.ts";
import { shortened } from "../util/shorten.ts";
import { type Box, CanvasView, contains, type Surface } from "./canvas-view.ts";
import { type ColourMap, chances, classColour, paint } from "./colours.ts";
import { labelled } from "./heatmap.ts";
import { type NumberTables, paged } from "./numbers.ts";

export interface TableMapContent {
  description: string;
  table: TableInView;
  colours: ColourMap;
  columnNames: readonly string[];
  /** How many hidden bits to leave room for. */
  features: number;
  headings: Record<"labels" | "bits", string>;
  /** The column, or the hidden bit, of the picked row that the inspector shows. */
  marked?: { column?: number; feature?: number };
  isZoomed: boolean;
  onPick(row: number, where: { column?: number; feature?: number }): void;
  /** Moves the view by shares of its own height and width. */
  onPan(down: number, across: number): void;
  onZoom(factor: number): void;
}

const LONGEST = { rowName: 14, columnName: 40 };
/** In a table with more columns, a name is told apart only from the others that are drawn. */
const MOST_COMPARED = 1000;
/** Column names lean by this many degrees. */
const SLANT = 40;
/** A pointer that moves less than this many device pixels has clicked, and not dragged. */
const CLICK = 6;

const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

class TableMap extends CanvasView<TableMapContent> {
  #cells = NOWHERE;
  #bits = NOWHERE;
  #drag: { at: [number, number]; moved: boolean } | undefined;

  constructor() {
    super();
    this.pickable = true;
    this.listen("pointerdown", (event) => {
      this.#drag = { at: this.locate(event), moved: false };
    });
    this.listen("pointermove", (event) => this.#move(event));
    this.listen("click", (event) => {
      const found = this.#drag?.moved ? undefined : this.#find(event);
      if (found) this.content?.onPick(found.row, found);
    });
    this.listen("wheel", (event) => {
      // A pinch on a touchpad arrives as a wheel with Control held. A plain wheel scrolls the page.
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.content?.onZoom(event.deltaY < 0 ? 1.2 : 1 / 1.2);
    });
    this.listen("keydown", (event) => this.#press(event));
  }

  #find(event: MouseEvent) {
    const [x, y] = this.locate(event);
    const { table, features } = this.content as TableMapContent;
    const line = Math.floor(((y - this.#cells.y) / this.#cells.height) * table.rows.length);
    const row = table.rows[line];
    const along = (box: Box, count: number) =>
      contains(box, x, y) ? Math.floor(((x - box.x) / box.width) * count) : undefined;
    const column = along(this.#cells, table.columns[1] - table.columns[0]);
    return row === undefined
      ? undefined
      : {
          row,
          line,
          column: column === undefined ? undefined : column + table.columns[0],
          feature: along(this.#bits, features),
        };
  }

  #move(event: PointerEvent): void {
    const { table, columnNames, isZoomed, onPan } = this.content as TableMapContent;
    const found = this.#find(event);
    this.title = found ? [table.rowNames[found.line], columnNames[found.column ?? -1]].filter(Boolean).join(": ") : "";
    if (!this.#drag || event.buttons === 0 || !isZoomed) return;
    const [x, y] = this.locate(event);
    const [dx, dy] = [this.#drag.at[0] - x, this.#drag.at[1] - y];
    if (!this.#drag.moved && Math.hypot(dx, dy) < CLICK) return;
    this.#drag = { at: [x, y], moved: true };
    onPan(dy / this.#cells.height, dx / this.#cells.width);
  }

  #press(event: KeyboardEvent): void {
    const { table, onPick, onPan, onZoom } = this.content as TableMapContent;
    const moveBy = (lines: number) => {
      const line = this.#pickedLine(table);
      const row = table.rows[line === undefined ? 0 : line + lines];
      if (row === undefined) onPan(lines / 2, 0);
      else onPick(row, {});
    };
    const action = {
      ArrowUp: () => moveBy(-1),
      ArrowDown: () => moveBy(1),
      ArrowLeft: () => onPan(0, -0.25),
      ArrowRight: () => onPan(0, 0.25),
      "+": () => onZoom(2),
      "-": () => onZoom(0.5),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  /** This undoes the rounding down by which the worker cuts the rows into lines. */
  #pickedLine({ picked, places: [start, end], rows }: TableInView): number | undefined {
    if (picked.place < start || picked.place >= end) return undefined;
    return Math.ceil(((picked.place - start + 1) * rows.length) / (end - start)) - 1;
  }

  override exportSize({ em }: Pick<Surface, "em">): [number, number] {
    return [52 * em, 40 * em];
  }

  protected numbers({ table, columnNames, description, headings }: TableMapContent): NumberTables {
    const [start, end] = table.columns;
    const names = end - start === table.cells.columns ? columnNames.slice(start, end) : undefined;
    const cells = paged({ name: description, values: table.cells, rowNames: table.rowNames, columnNames: names });
    const bits = paged({ name: headings.bits, values: table.bits, rowNames: table.rowNames });
    return {
      count: cells.count + bits.count,
      table: (index) => (index < cells.count ? cells.table(index) : bits.table(index - cells.count)),
    };
  }

  protected draw(surface: Surface, content: TableMapContent): void {
    const { table, colours, features, headings, marked } = content;
    const { context, em } = surface;
    const lines = table.rows.length;
    const names = content.columnNames.slice(...table.columns);
    const widest = (all: readonly string[]) => all.reduce((most, name) => Math.max(most, surface.measure(name)), 0);
    const slant = (SLANT * Math.PI) / 180;

    const top = Math.round(1.5 * em);
    const starts = names.slice(0, MOST_COMPARED).map((name) => name.slice(0, LONGEST.columnName));
    const foot = Math.min(widest(starts) * Math.sin(slant) + 1.2 * em, 0.3 * surface.height);
    const height = Math.round(surface.height - top - foot);
    const rowNames = height / lines >= 0.8 * em ? shortened(table.rowNames, LONGEST.rowName) : [];
    const left = Math.round(0.7 * em + (rowNames.length > 0 ? widest(rowNames) + 0.4 * em : 0));
    const strip = table.labels ? Math.round(Math.max(1.4 * em, surface.measure(headings.labels))) : 0;
    const box = (x: number, width: number): Box => ({ x: Math.round(x), y: top, width: Math.round(width), height });
    const bitsWidth = Math.max(Math.min(features * 1.1 * em, 0.22 * surface.width), surface.measure(headings.bits));
    const bits = box(left + (strip && strip + 0.6 * em), bitsWidth);
    const cells = box(bits.x + bits.width + 0.8 * em, surface.width - bits.x - bits.width - 1.5 * em);
    const yOf = (line: number) => top + (line * height) / lines;

    for (const [line, name] of rowNames.entries())
      surface.text(name, left - 0.4 * em, yOf(line + 0.5), { align: "right" });
    if (table.labels) {
      surface.text(headings.labels, left + strip / 2, top / 2);
      const { ofLine } = table.labels;
      for (let start = 0, end = 1; start < lines; start = end++) {
        while (ofLine[end] === ofLine[start]) end++;
        context.fillStyle = surface.colour(classColour(ofLine[start] ?? 0));
        context.fillRect(left, yOf(start), strip, yOf(end) - yOf(start));
      }
    }

    surface.text(headings.bits, bits.x + bits.width / 2, top / 2);
    context.fillStyle = surface.colour("well");
    context.fillRect(bits.x, top, bits.width, height);
    context.imageSmoothingEnabled = false;
    if (table.bits.columns > 0)
      context.drawImage(
        paint(table.bits.values, table.bits.columns, chances),
        bits.x,
        top,
        (bits.width * table.bits.columns) / features,
        height,
      );
    for (const feature of labelled(features, bits.width / features, surface.measure(`${features}`) + 0.5 * em))
      surface.text(String(feature + 1), bits.x + ((feature + 0.5) * bits.width) / features, top + height + 0.8 * em);

    context.drawImage(paint(table.cells.values, table.cells.columns, colours), cells.x, top, cells.width, height);
    const pitch = cells.width / names.length;
    const named = labelled(names.length, pitch, (1.05 * em) / Math.sin(slant));
    const isWide = content.columnNames.length > MOST_COMPARED;
    const among = isWide ? named.map((column) => names[column] ?? "") : content.columnNames;
    for (const [index, column] of named.entries()) {
      const x = cells.x + (column + 0.5) * pitch;
      const nameIn = (letters: number) => shortened(among, letters)[isWide ? index : column + table.columns[0]] ?? "";
      // A name is cut further only if it would leave the picture.
      const room = Math.min((foot - em) / Math.sin(slant), x / Math.cos(slant));
      const name = nameIn(LONGEST.columnName);
      const letters = Math.floor((name.length * room) / surface.measure(name));
      const label = letters < name.length ? nameIn(letters) : name;
      surface.text(label, x, top + height + 0.6 * em, { align: "right", angle: -SLANT });
    }

    const line = this.#pickedLine(table);
    if (line !== undefined && !surface.isExport) {
      const row = { x: left, y: yOf(line), width: cells.x + cells.width - left, height: height / lines };
      surface.outline(row);
      const column = (marked?.column ?? -1) - table.columns[0];
      if (column >= 0 && column < names.length)
        surface.outline({ ...row, x: cells.x + column * pitch, width: pitch }, "mark");
      if (marked?.feature !== undefined)
        surface.outline(
          { ...row, x: bits.x + (marked.feature * bits.width) / features, width: bits.width / features },
          "mark",
        );
    }
    this.#cells = cells;
    this.#bits = bits;
    this.style.touchAction = content.isZoomed ? "none" : "";
  }
}

customElements.define("hb-table-map", TableMap);
