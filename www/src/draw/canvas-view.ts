// A canvas that fills its box at the screen's resolution, and redraws when its content changes.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Lengths are in device pixels, so that whole numbers are crisp. */
export interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  /** The size of the surrounding text. */
  em: number;
  /** A colour of the theme, by the name of its CSS variable. */
  colour(name: string): string;
  text(label: string, x: number, y: number, style?: TextStyle): void;
  measure(label: string): number;
  /** Draws a ring just outside a box. */
  outline(box: Box, colour?: string): void;
}

export interface TextStyle {
  align?: CanvasTextAlign;
  colour?: string;
  bold?: boolean;
  /** Reads from bottom to top. */
  upright?: boolean;
}

export const contains = (box: Box, x: number, y: number) =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

export abstract class CanvasView<Content extends { description: string }> extends HTMLElement {
  readonly #canvas = document.createElement("canvas");
  readonly #resizes = new ResizeObserver(() => this.redraw());
  readonly #scheme = matchMedia("(prefers-color-scheme: dark)");
  readonly #redraw = () => this.redraw();
  #content: Content | undefined;

  get content(): Content | undefined {
    return this.#content;
  }

  set content(content: Content) {
    this.#content = content;
    this.#canvas.setAttribute("aria-label", content.description);
    this.redraw();
  }

  connectedCallback(): void {
    this.classList.add("canvas-view");
    this.#canvas.setAttribute("role", "img");
    this.append(this.#canvas);
    this.#resizes.observe(this);
    this.#scheme.addEventListener("change", this.#redraw);
    document.fonts.ready.then(this.#redraw);
  }

  disconnectedCallback(): void {
    this.#resizes.disconnect();
    this.#scheme.removeEventListener("change", this.#redraw);
  }

  protected abstract draw(surface: Surface, content: Content): void;

  /** Where a pointer is on the canvas, even if the page is scaled. */
  protected locate(event: MouseEvent): [number, number] {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [
      ((event.clientX - left) / width) * this.#canvas.width,
      ((event.clientY - top) / height) * this.#canvas.height,
    ];
  }

  protected redraw(): void {
    const [width, height] = [this.clientWidth, this.clientHeight].map((size) => Math.round(size * devicePixelRatio));
    const context = this.#canvas.getContext("2d");
    if (!this.#content || !context || !width || !height) return;
    Object.assign(this.#canvas, { width, height });
    const style = getComputedStyle(this);
    const em = Number.parseFloat(style.fontSize) * devicePixelRatio;
    const colour = (name: string) => style.getPropertyValue(`--${name}`);
    const setFont = (bold = false) => {
      context.font = `${bold ? 650 : 450} ${0.8 * em}px ${style.fontFamily}`;
    };
    context.imageSmoothingEnabled = false;
    context.textBaseline = "middle";
    const surface: Surface = {
      context,
      width,
      height,
      em,
      colour,
      text(label, x, y, { align = "center", colour: name = "muted", bold, upright } = {}) {
        setFont(bold);
        context.setTransform(new DOMMatrix().translate(x, y).rotate(upright ? -90 : 0));
        Object.assign(context, { textAlign: align, fillStyle: colour(name) }).fillText(label, 0, 0);
        context.resetTransform();
      },
      measure(label) {
        setFont();
        return context.measureText(label).width;
      },
      outline({ x, y, width, height }, name = "accent") {
        const line = Math.max(2, Math.round(em / 8));
        Object.assign(context, { lineWidth: line, strokeStyle: colour(name), lineJoin: "round" });
        context.strokeRect(x - line, y - line, width + 2 * line, height + 2 * line);
      },
    };
    this.draw(surface, this.#content);
  }
}
