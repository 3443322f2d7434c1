// The base class of every picture and chart: a canvas that fills its box at the screen's resolution. It redraws when
// its content changes, and can show a table of its numbers instead.
import { html, nothing, render } from "lit";
import { type NumberTables, numbersView } from "./numbers.ts";
import { cancelPaint, paintSoon } from "./paint-queue.ts";
import { numbersText } from "./text.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The calls of a canvas that a view may make. An export to SVG has these too. */
export interface DrawingContext
  extends Pick<
    CanvasRenderingContext2D,
    | "fillStyle"
    | "strokeStyle"
    | "lineWidth"
    | "globalAlpha"
    | "imageSmoothingEnabled"
    | "fillRect"
    | "setLineDash"
    | "beginPath"
    | "lineTo"
    | "arc"
  > {
  fill(): void;
  stroke(): void;
  drawImage(image: OffscreenCanvas, ...box: [number, number, number, number]): void;
  drawImage(
    image: OffscreenCanvas,
    ...partAndBox: [number, number, number, number, number, number, number, number]
  ): void;
}

/** What a view draws on. Lengths are in device pixels, so that lines at whole numbers are sharp. */
export interface Surface {
  context: DrawingContext;
  /** Whether it is for a file, which should not show what the reader has picked. */
  isExport?: boolean;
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
  /** Its size, as a share of the usual one. */
  scale?: number;
  /** How far to turn the text, in degrees. At −90 it reads from bottom to top. */
  angle?: number;
}

/** An element that can draw itself afresh for a file. */
export interface Exportable {
  exportSize(surface: Pick<Surface, "em" | "measure">): [width: number, height: number];
  drawOn(surface: Surface): void;
}

/** Dispatch this event on one view, or on the document for all views, when colours or fonts have changed. */
export const REDRAW = "hidden-bits-redraw";

/** A host sets this attribute while its views change many times a second. They may then lag by a frame or two. */
export const PLAYING = "data-playing";

export const contains = (box: Box, x: number, y: number) =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

export abstract class CanvasView<Content extends { description: string }> extends HTMLElement implements Exportable {
  readonly #canvas = document.createElement("canvas");
  readonly #resizes = new ResizeObserver(() => this.redraw());
  readonly #redraw = () => this.redraw();
  #content: Content | undefined;
  /** Which table is shown in place of the canvas, if any. */
  #table: number | undefined;

  get content(): Content | undefined {
    return this.#content;
  }

  set content(content: Content) {
    const isStale = !this.#content || !this.looksTheSame(this.#content, content);
    this.#content = content;
    this.#canvas.setAttribute("aria-label", content.description);
    this.#compose();
    const { host } = this.getRootNode() as Partial<ShadowRoot>;
    if (!host?.hasAttribute(PLAYING)) {
      if (cancelPaint(this.#redraw) || isStale) this.redraw();
    } else if (isStale) paintSoon(this.#redraw);
  }

  connectedCallback(): void {
    this.classList.add("canvas-view");
    this.#canvas.setAttribute("role", "img");
    this.#compose();
    this.#resizes.observe(this);
    for (const target of [this, document]) target.addEventListener(REDRAW, this.#redraw);
    document.fonts.ready.then(this.#redraw);
  }

  disconnectedCallback(): void {
    this.#resizes.disconnect();
    cancelPaint(this.#redraw);
    document.removeEventListener(REDRAW, this.#redraw);
  }

  protected abstract draw(surface: Surface, content: Content): void;

  protected abstract numbers(content: Content): NumberTables;

  /** A view that is dear to draw, and often unchanged, can say so here. */
  protected looksTheSame(_before: Content, _after: Content): boolean {
    return false;
  }

  exportSize({ em }: Pick<Surface, "em">): [number, number] {
    return [44 * em, 26 * em];
  }

  drawOn(surface: Surface): void {
    if (this.#content) this.draw(surface, this.#content);
    // A view notes where it has drawn each thing, for picking, so it must draw on its own canvas again.
    this.redraw();
  }

  /** Listens on the canvas only, so that events in the table of numbers are not taken for events on the picture. */
  protected listen<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void {
    this.#canvas.addEventListener(type, listener);
  }

  /** Lets the arrow keys move a choice among some rows. */
  protected pickByKeys(moveBy: (steps: number) => void): void {
    this.listen("keydown", (event) => {
      const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (steps === undefined) return;
      event.preventDefault();
      moveBy(steps);
    });
  }

  protected set pickable(pickable: boolean) {
    this.#canvas.style.cursor = pickable ? "pointer" : "";
    if (pickable) this.#canvas.tabIndex = 0;
    else this.#canvas.removeAttribute("tabindex");
  }

  #compose(): void {
    const content = this.#content;
    const table = this.#table;
    const show = (table: number | undefined) => {
      this.#table = table;
      this.#compose();
    };
    const numbers = () =>
      html`<div class="numbers-of-canvas" tabindex="0" role="group" aria-label=${numbersText.name}>${content && numbersView(this.numbers(content), table ?? 0, show)}</div>`;
    render(
      html`${this.#canvas}
        <button class="to-numbers" title=${numbersText.name} aria-pressed=${table !== undefined} @click=${() => show(table === undefined ? 0 : undefined)}>
          <svg viewBox="0 0 14 14" aria-hidden="true"><path fill-rule="evenodd" d="M0 1h14v12H0zM1.5 4.5v3h4.8v-3zM7.7 4.5v3h4.8v-3zM1.5 8.8v2.8h4.8V8.8zM7.7 8.8v2.8h4.8V8.8z" /></svg>
        </button>
        ${table === undefined ? nothing : numbers()}`,
      this,
    );
  }

  /** Where a pointer is on the canvas, even if the page is scaled. */
  protected locate(event: MouseEvent): [number, number] {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [
      ((event.clientX - left) / width) * this.#canvas.width,
      ((event.clientY - top) / height) * this.#canvas.height,
    ];
  }

  protected redraw(): void {
    // A slide deck may enlarge the page with a CSS transform, and the canvas then needs more pixels to stay sharp.
    const density =
      devicePixelRatio * Math.max(1, Number((this.getBoundingClientRect().width / this.clientWidth).toFixed(1)));
    const [width, height] = [this.clientWidth, this.clientHeight].map((size) => Math.round(size * density));
    const context = this.#canvas.getContext("2d");
    if (!this.#content || !context || !width || !height) return;
    Object.assign(this.#canvas, { width, height });
    const style = getComputedStyle(this);
    const em = Number.parseFloat(style.fontSize) * density;
    const colours: Record<string, string> = {};
    const colour = (name: string) => (colours[name] ??= style.getPropertyValue(`--${name}`));
    const setFont = (bold = false, scale = 1) => {
      context.font = `${bold ? 650 : 450} ${0.8 * scale * em}px ${style.fontFamily}`;
    };
    // The background is painted, because a transparent canvas would be printed as white.
    Object.assign(context, { fillStyle: colour("screen") || colour("card") }).fillRect(0, 0, width, height);
    context.imageSmoothingEnabled = false;
    Object.assign(context, { textBaseline: "middle", lineJoin: "round" });
    const surface: Surface = {
      context,
      width,
      height,
      em,
      colour,
      text(label, x, y, { align = "center", colour: name = "muted", bold, scale, angle = 0 } = {}) {
        setFont(bold, scale);
        context.setTransform(new DOMMatrix().translate(x, y).rotate(angle));
        Object.assign(context, { textAlign: align, fillStyle: colour(name) }).fillText(label, 0, 0);
        context.resetTransform();
      },
      measure(label) {
        setFont();
        return context.measureText(label).width;
      },
      outline({ x, y, width, height }, name = "accent") {
        const line = Math.max(2, Math.round(em / 8));
        Object.assign(context, { lineWidth: line, strokeStyle: colour(name) });
        context.strokeRect(x - line, y - line, width + 2 * line, height + 2 * line);
      },
    };
    this.draw(surface, this.#content);
  }
}
