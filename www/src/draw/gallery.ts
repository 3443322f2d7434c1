// A grid of small pictures, as large as its box allows.
import type { Matrix } from "../protocol/matrix.ts";
import { type Box, CanvasView, contains, type Surface } from "./canvas-view.ts";
import { type ColourMap, paint } from "./colours.ts";
import type { NumberTables } from "./numbers.ts";
import { numbersText } from "./text.ts";

export interface GalleryContent {
  description: string;
  pictures: Matrix;
  /** The width of a picture in pixels. */
  width: number;
  colours: ColourMap;
  /** How many pictures to leave room for, if more are to come. */
  places?: number;
  /** Pictures to compare with, which fill a first row of their own. `names` labels that row and the rest. */
  reference?: { pictures: Matrix; names: [reference: string, rest: string] };
  label?: (index: number) => string;
  outlined?: (index: number) => boolean;
  markedPixel?: { picture: number; pixel: number };
  /** `pixel` is given for a click, but not when a picture is picked with the keyboard. */
  onPick?: (index: number, pixel?: number) => void;
}

interface Grid {
  count: number;
  /** A picture's width and height in pixels. */
  shape: [number, number];
  /** The room to leave beneath each picture, and to the left of them all. */
  caption?: number;
  margin?: number;
  /** A fixed number of pictures across. */
  across?: number;
}

export function arrange(surface: Surface, { count, shape, caption = 0, margin = 0, across }: Grid): Box[] {
  const gap = Math.round(surface.em * (count > 40 ? 0.2 : count > 12 ? 0.4 : 0.6));
  const beneath = Math.max(gap, caption);
  const fit = (across: number) => {
    const down = Math.ceil(count / across);
    const room = [(surface.width - margin - gap) / across - gap, (surface.height - gap) / down - beneath] as const;
    const zoom = Math.min(room[0] / shape[0], room[1] / shape[1]);
    // A whole-number zoom makes all pixels the same size, so it is used unless it wastes much room. A grid whose last
    // row is full looks tidier, so it gets a small bonus.
    const whole = Math.floor(zoom);
    return { across, down, zoom: whole > 0.88 * zoom ? whole : zoom, score: zoom * (count % across === 0 ? 1.12 : 1) };
  };
  const options = across ? [fit(across)] : Array.from({ length: count }, (_, index) => fit(index + 1));
  const best = options.reduce((best, option) => (option.score > best.score ? option : best));
  const [width, height] = shape.map((size) => Math.max(1, Math.floor(size * best.zoom))) as [number, number];
  const left = Math.round((surface.width + margin - best.across * (width + gap) + gap) / 2);
  const top = Math.round((surface.height - best.down * (height + beneath) + gap) / 2);
  return Array.from({ length: count }, (_, index) => ({
    x: left + (index % best.across) * (width + gap),
    y: top + Math.floor(index / best.across) * (height + beneath),
    width,
    height,
  }));
}

/** Leaves the first row to `reference` other pictures. A low box gets longer rows, since those make the pictures larger. */
function arrangeBeneath(surface: Surface, reference: number, grid: Grid): [firstRow: Box[], rest: Box[]] {
  const least = Math.max(reference, Math.ceil(Math.sqrt(1.5 * grid.count)));
  const options = Array.from({ length: Math.max(1, grid.count - least + 1) }, (_, more): [Box[], Box[]] => {
    const across = least + more;
    const boxes = arrange(surface, { ...grid, count: across + grid.count, across });
    return [boxes.slice(0, reference), boxes.slice(across)];
  });
  const size = ([, [box]]: [Box[], Box[]]) => box?.width ?? 0;
  return options.reduce((best, option) => (size(option) > size(best) ? option : best));
}

/** Draws each picture in its box, and leaves the boxes beyond them vacant. */
export function drawPictures(
  surface: Surface,
  boxes: Box[],
  pictures: Matrix,
  width: number,
  colours: ColourMap,
): void {
  const height = Math.ceil(pictures.columns / width);
  const sheet = pictures.rows > 0 ? paint(pictures.values, width, colours) : undefined;
  surface.context.fillStyle = surface.colour("well");
  boxes.forEach(({ x, y, ...size }, index) => {
    if (!sheet || index >= pictures.rows) surface.context.fillRect(x, y, size.width, size.height);
    else surface.context.drawImage(sheet, 0, index * height, width, height, x, y, size.width, size.height);
  });
}

export function pixelBox(picture: Box, pixel: number, across: number): Box {
  const size = picture.width / across;
  return {
    x: picture.x + (pixel % across) * size,
    y: picture.y + Math.floor(pixel / across) * size,
    width: size,
    height: size,
  };
}

export const picturesAsNumbers = ({ values, rows, columns }: Matrix, width: number): NumberTables => ({
  count: rows,
  table: (index) => ({
    name: numbersText.picture(index),
    values: { values: values.subarray(index * columns, (index + 1) * columns), rows: columns / width, columns: width },
  }),
});

/** All that decides how a gallery looks, but for its pictures' values. */
function layoutOf({
  pictures,
  places = 0,
  width,
  colours,
  reference,
  markedPixel,
  label,
  outlined,
  onPick,
}: GalleryContent) {
  const marks = Array.from({ length: Math.max(places, pictures.rows) }, (_, index) => [
    label?.(index),
    outlined?.(index),
  ]);
  return JSON.stringify([pictures.rows, places, width, colours, reference?.names, markedPixel, marks, !onPick]);
}

const areEqual = (a?: Float32Array, b?: Float32Array) =>
  a?.length === b?.length && (!a || a.every((value, index) => Object.is(value, b?.[index])));

class Gallery extends CanvasView<GalleryContent> {
  #boxes: Box[] = [];

  constructor() {
    super();
    this.listen("click", (event) => {
      const [x, y] = this.locate(event);
      const across = this.content?.width ?? 1;
      const index = this.#boxes.findIndex((box) => contains(box, x, y));
      const box = this.#boxes[index];
      const along = (distance: number) => Math.floor((distance * across) / (box?.width ?? 1));
      if (box)
        this.content?.onPick?.(
          index,
          Math.min(along(y - box.y) * across + along(x - box.x), this.content.pictures.columns - 1),
        );
    });
    this.pickByKeys((steps) => {
      const { pictures, outlined, onPick } = this.content as GalleryContent;
      const current = this.#boxes.findIndex((_, index) => outlined?.(index));
      onPick?.((current + steps + pictures.rows) % pictures.rows);
    });
  }

  protected numbers({ pictures, width }: GalleryContent): NumberTables {
    return picturesAsNumbers(pictures, width);
  }

  protected override looksTheSame(before: GalleryContent, after: GalleryContent): boolean {
    return (
      before.colours.ramp === after.colours.ramp &&
      layoutOf(before) === layoutOf(after) &&
      areEqual(before.pictures.values, after.pictures.values) &&
      areEqual(before.reference?.pictures.values, after.reference?.pictures.values)
    );
  }

  protected draw(surface: Surface, content: GalleryContent): void {
    const { pictures, width, colours, reference, label, outlined, markedPixel } = content;
    const { em } = surface;
    const places = content.places ?? pictures.rows;
    if (places === 0) return;
    const grid: Grid = {
      count: places,
      shape: [width, Math.ceil(pictures.columns / width)],
      caption: label && places <= 40 ? Math.round(1.25 * em) : 0,
    };
    const [firstRow, boxes] = reference
      ? arrangeBeneath(surface, reference.pictures.rows, { ...grid, margin: em })
      : [[], arrange(surface, grid)];
    if (reference) {
      drawPictures(surface, firstRow, reference.pictures, width, colours);
      // Each name is drawn small enough to keep to its own row.
      const room = (boxes[0]?.y ?? 0) - (firstRow[0]?.y ?? 0) - 0.5 * em;
      const style = { angle: -90, scale: Math.min(1, room / Math.max(...reference.names.map(surface.measure))) };
      [firstRow[0], boxes[0]].forEach((box, part) => {
        if (box) surface.text(reference.names[part] ?? "", box.x - 0.8 * em, box.y + box.height / 2, style);
      });
    }
    drawPictures(surface, boxes, pictures, width, colours);
    boxes.forEach((box, index) => {
      const chosen = outlined?.(index) && !surface.isExport;
      if (chosen) surface.outline(box);
      if (markedPixel?.picture === index) surface.outline(pixelBox(box, markedPixel.pixel, width), "mark");
      if (label && places <= 40) {
        const style = chosen ? { colour: "accent", bold: true } : {};
        // If the whole label would overlap the next one, only its last word is drawn, and small enough to fit.
        const words = surface.measure(label(index)) > box.width ? label(index).replace(/.* /, "") : label(index);
        const scale = Math.min(1, (box.width - 0.1 * em) / surface.measure(words));
        surface.text(words, box.x + box.width / 2, box.y + box.height + 0.7 * em, { ...style, scale });
      }
    });
    this.#boxes = boxes;
    this.pickable = content.onPick !== undefined;
  }
}

customElements.define("hb-gallery", Gallery);
