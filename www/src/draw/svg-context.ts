// The few calls of a canvas that our pictures make, written down as SVG.
import type { DrawingContext } from "./canvas-view.ts";

const SVG = "http://www.w3.org/2000/svg";

type Attributes = Record<string, string | number | undefined>;

const rounded = (value: number) => Number(value.toFixed(2));

/** Adds an element. The DOM escapes its text, so that a column's name stays text. */
export function addElement(parent: Element, name: string, attributes: Attributes = {}, text?: string): SVGElement {
  const element = parent.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined) element.setAttribute(key, String(typeof value === "number" ? rounded(value) : value));
  // XML has no way to write most control characters.
  if (text) element.textContent = text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
  return element;
}

export const newSvg = () => document.createElementNS(SVG, "svg");

export class SvgContext implements DrawingContext {
  fillStyle = "";
  strokeStyle = "";
  lineWidth = 1;
  globalAlpha = 1;
  imageSmoothingEnabled = false;
  readonly #group: Element;
  #path = "";
  #dashes: number[] = [];

  constructor(group: Element) {
    this.#group = group;
  }

  get #fill(): Attributes {
    return { fill: this.fillStyle, opacity: this.globalAlpha < 1 ? this.globalAlpha : undefined };
  }

  get #stroke(): Attributes {
    const dashes = this.#dashes.map(rounded).join(" ") || undefined;
    return {
      fill: "none",
      stroke: this.strokeStyle,
      "stroke-width": this.lineWidth,
      "stroke-linejoin": "round",
      "stroke-dasharray": dashes,
    };
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    if (width > 0 && height > 0) addElement(this.#group, "rect", { x, y, width, height, ...this.#fill });
  }

  setLineDash(dashes: Iterable<number>): void {
    this.#dashes = [...dashes];
  }

  beginPath(): void {
    this.#path = "";
  }

  lineTo(x: number, y: number): void {
    this.#path += `${this.#path ? "L" : "M"}${rounded(x)} ${rounded(y)}`;
  }

  /** Only whole circles are ever drawn. */
  arc(x: number, y: number, radius: number): void {
    const r = rounded(radius);
    this.#path += `M${rounded(x - r)} ${rounded(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }

  fill(): void {
    addElement(this.#group, "path", { d: this.#path, ...this.#fill });
  }

  stroke(): void {
    addElement(this.#group, "path", { d: this.#path, ...this.#stroke });
  }

  /** Takes the box to fill, or the part of the image and then that box. */
  drawImage(image: OffscreenCanvas, ...boxes: number[]): void {
    const [x = 0, y = 0, width = 0, height = 0] = boxes.slice(-4);
    const [left = 0, top = 0, across = 0, down = 0] = boxes.length > 4 ? boxes : [0, 0, image.width, image.height];
    // Many viewers blur an image as they enlarge it, whatever it asks for. So it is enlarged here, by whole numbers.
    const enlarged = (pixels: number, room: number) => pixels * Math.ceil((2 * room) / pixels);
    const canvas = Object.assign(document.createElement("canvas"), {
      width: enlarged(across, width),
      height: enlarged(down, height),
    });
    const context = Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, {
      imageSmoothingEnabled: false,
    });
    context.drawImage(image, left, top, across, down, 0, 0, canvas.width, canvas.height);
    addElement(this.#group, "image", { x, y, width, height, preserveAspectRatio: "none", href: canvas.toDataURL() });
  }
}
