// One picture that can be drawn on with a mouse, a finger or the keyboard.
import { type Box, CanvasView, type Surface } from "./canvas-view.ts";
import { chances } from "./colours.ts";
import { arrange, drawPictures, picturesAsNumbers, pixelBox } from "./gallery.ts";
import type { NumberTables } from "./numbers.ts";

export interface SketchPadContent {
  description: string;
  pixels: Float32Array;
  width: number;
  /** The value that the brush leaves. */
  ink: number;
  /** The brush is a square with sides of this many pixels. */
  brush: number;
  onChange: (pixels: Float32Array) => void;
  /** Called before the first change of each stroke. */
  onStroke?: () => void;
}

type Place = [column: number, row: number];

const ARROWS: Record<string, Place> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class SketchPad extends CanvasView<SketchPadContent> {
  #box: Box = { x: 0, y: 0, width: 1, height: 1 };
  /** The brush's top left pixel. */
  #brush: Place = [0, 0];

  constructor() {
    super();
    this.listen("pointerdown", (event) => {
      this.setPointerCapture(event.pointerId);
      this.#brush = this.#under(event);
      this.content?.onStroke?.();
      this.#stroke(this.#brush);
    });
    this.addEventListener("pointermove", (event) => {
      if (this.hasPointerCapture(event.pointerId)) this.#stroke(this.#under(event));
    });
    this.addEventListener("keydown", (event) => event.target === this && this.#onKey(event));
    for (const type of ["focus", "blur"]) this.addEventListener(type, () => this.redraw());
  }

  get #size(): number {
    return this.content?.brush ?? 1;
  }

  #under(event: PointerEvent): Place {
    const [x, y] = this.locate(event);
    const size = this.#box.width / (this.content?.width ?? 1);
    return [
      Math.round((x - this.#box.x) / size - this.#size / 2),
      Math.round((y - this.#box.y) / size - this.#size / 2),
    ];
  }

  #onKey(event: KeyboardEvent): void {
    const move = ARROWS[event.key];
    if (!this.content || (!move && event.key !== " ")) return;
    event.preventDefault();
    const { pixels, width } = this.content;
    const within = (place: number, size: number) => Math.min(Math.max(place, 0), size - this.#size);
    const [across, down] = move ?? [0, 0];
    this.#brush = [within(this.#brush[0] + across, width), within(this.#brush[1] + down, pixels.length / width)];
    if (!move || event.shiftKey) {
      this.content.onStroke?.();
      this.#stroke(this.#brush);
    }
    this.redraw();
  }

  /** Drags the brush in a straight line, so that a quick stroke leaves no gaps. */
  #stroke(to: Place): void {
    if (!this.content) return;
    const { width, ink, onChange } = this.content;
    const from = this.#brush;
    const pixels = this.content.pixels.slice();
    const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    for (let along = 0; along <= length; along++) {
      const at = (axis: 0 | 1) => Math.round(from[axis] + ((to[axis] - from[axis]) * along) / length);
      for (let offset = 0; offset < this.#size * this.#size; offset++) {
        const column = at(0) + (offset % this.#size);
        const row = at(1) + Math.floor(offset / this.#size);
        if (column >= 0 && column < width && row >= 0 && row * width < pixels.length)
          pixels[row * width + column] = ink;
      }
    }
    this.#brush = to;
    this.content = { ...this.content, pixels };
    onChange(pixels);
  }

  protected numbers({ pixels, width }: SketchPadContent): NumberTables {
    return picturesAsNumbers({ values: pixels, rows: 1, columns: pixels.length }, width);
  }

  protected draw(surface: Surface, { pixels, width }: SketchPadContent): void {
    const box = arrange(surface, { count: 1, shape: [width, pixels.length / width] })[0] ?? this.#box;
    this.#box = box;
    drawPictures(surface, [box], { values: pixels, rows: 1, columns: pixels.length }, width, chances);
    const pitch = box.width / width;
    if (pitch > surface.em) {
      surface.context.fillStyle = surface.colour("well");
      for (let x = pitch; x < box.width - 1; x += pitch)
        surface.context.fillRect(Math.round(box.x + x), box.y, 1, box.height);
      for (let y = pitch; y < box.height - 1; y += pitch)
        surface.context.fillRect(box.x, Math.round(box.y + y), box.width, 1);
    }
    if (this.matches(":focus-visible")) {
      const corner = pixelBox(box, this.#brush[1] * width + this.#brush[0], width);
      surface.outline({ ...corner, width: this.#size * corner.width, height: this.#size * corner.height }, "mark");
    }
  }
}

customElements.define("hb-sketch-pad", SketchPad);
