// Draws a panel afresh for a paper or a slide: whole, on white, at a fixed size, and with none of its controls.
import type { Exportable, Surface, TextStyle } from "./canvas-view.ts";
import { addElement, newSvg, SvgContext } from "./svg-context.ts";

/** The file cannot carry the site's font, so it names ones that every viewer has, and is measured in them. */
const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const EM = 16;
const TEXT = 0.8 * EM;
const LINE = 1.2 * EM;
const MARGIN = EM;
const MIN_WIDTH = 30 * EM;
/** A PNG has this many pixels for each of the SVG's, unless it would then be larger than browsers can draw. */
const PNG = { scale: 2, mostPixels: 16e6 };

const isExportable = (element: Element): element is Element & Exportable => "drawOn" in element;

export const hasDrawing = (panel: Element) => [...panel.querySelectorAll("*")].some(isExportable);

const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D, {
  font: `${TEXT}px ${FONT}`,
});
const measure = (label: string) => ruler.measureText(label).width;

/** Reads colours as the light theme has them, by way of an element of the page that is given that theme. */
function lightColours(): (name: string) => string {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.dataset.theme = "light";
  const style = getComputedStyle(probe);
  const colours = new Map([...style].map((name) => [name, style.getPropertyValue(name).trim()]));
  probe.remove();
  const onPaper: Record<string, string> = { lit: "--ink", screen: "--card" };
  return (name) => colours.get(onPaper[name] ?? `--${name}`) ?? "";
}

function surfaceOn(group: Element, [width, height]: [number, number], colour: Surface["colour"]): Surface {
  const text = (
    label: string,
    x: number,
    y: number,
    { align = "center", colour: name = "muted", bold, scale = 1, angle }: TextStyle = {},
  ) => {
    const anchor = align === "center" ? "middle" : align === "right" ? "end" : undefined;
    const transform = angle ? `rotate(${angle} ${x.toFixed(2)} ${y.toFixed(2)})` : undefined;
    // Not every editor knows dominant-baseline, so the text is lowered by hand until its middle is at y.
    addElement(
      group,
      "text",
      {
        x,
        y: y + 0.35 * TEXT,
        transform,
        fill: colour(name),
        "text-anchor": anchor,
        "font-size": scale === 1 ? undefined : scale * TEXT,
        "font-weight": bold ? "bold" : undefined,
      },
      label,
    );
  };
  return { context: new SvgContext(group), width, height, em: EM, isExport: true, colour, text, measure, outline() {} };
}

/** Places items of known widths in lines, from the left. */
function wrap<Item>(
  items: Item[],
  widthOf: (item: Item) => number,
  room: number,
): { item: Item; x: number; line: number }[] {
  let [x, line] = [0, 0];
  return items.map((item) => {
    if (x > 0 && x + widthOf(item) > room) [x, line] = [0, line + 1];
    x += widthOf(item);
    return { item, x: x - widthOf(item), line };
  });
}

const wordsOf = (node: Node | null) => node?.textContent?.replace(/\s+/g, " ").trim() ?? "";

/** One entry of a legend or of a colour key. A ramp has several colours, and a label at each end. */
interface KeyEntry {
  before?: string;
  colours: string[];
  shape: "line" | "block";
  label: string;
}

function keyEntries(panel: Element, colour: Surface["colour"]): KeyEntry[] {
  const legend = [...panel.querySelectorAll(".legend i")].map((mark): KeyEntry => {
    const name = mark.getAttribute("style")?.match(/--([\w-]+)/)?.[1] ?? "ink";
    return {
      colours: [colour(name)],
      shape: mark.classList.contains("dot") ? "block" : "line",
      label: wordsOf(mark.parentElement),
    };
  });
  const keys = [...panel.querySelectorAll<HTMLElement>(".key i")].map(
    ({ dataset: { from, colours = "", label = "" } }): KeyEntry => ({
      before: from,
      colours: colours.split(";"),
      shape: "block",
      label,
    }),
  );
  return [...legend, ...keys];
}

const markWidth = ({ colours }: KeyEntry) => (colours.length > 1 ? 4 : 1) * EM;

/** Returns the height that the entries take. */
function drawKey(surface: Surface, entries: KeyEntry[], top: number): number {
  const lead = ({ before }: KeyEntry) => (before ? measure(before) + 0.3 * EM : 0);
  const placed = wrap(
    entries,
    (entry) => lead(entry) + markWidth(entry) + measure(entry.label) + 1.3 * EM,
    surface.width,
  );
  for (const { item, x, line } of placed) {
    const [y, thickness] = [top + (line + 0.5) * LINE, (item.shape === "line" ? 0.2 : 0.8) * EM];
    if (item.before) surface.text(item.before, x, y, { align: "left" });
    const step = markWidth(item) / item.colours.length;
    for (const [index, colour] of item.colours.entries()) {
      surface.context.fillStyle = colour;
      surface.context.fillRect(
        x + lead(item) + index * step,
        y - thickness / 2,
        markWidth(item) - index * step,
        thickness,
      );
    }
    surface.text(item.label, x + lead(item) + markWidth(item) + 0.3 * EM, y, { align: "left" });
  }
  return ((placed.at(-1)?.line ?? -1) + 1) * LINE;
}

/** A caption without its hints, which speak of clicking and of what is picked. Returns the height that it takes. */
function drawCaption(surface: Surface, panel: Element, credit: string, top: number): number {
  const caption = panel.querySelector(":scope > .caption")?.cloneNode(true) as Element | undefined;
  for (const hint of caption?.querySelectorAll(".hint, .key") ?? []) hint.remove();
  const words = wrap(
    `${wordsOf(caption ?? null)} ${credit}`.split(" ").filter(Boolean),
    (word) => measure(`${word} `),
    surface.width,
  );
  const lines = (words.at(-1)?.line ?? -1) + 1;
  for (let line = 0; line < lines; line++) {
    const label = words
      .filter((word) => word.line === line)
      .map(({ item }) => item)
      .join(" ");
    surface.text(label, 0, top + (line + 0.5) * LINE, { align: "left" });
  }
  return lines * LINE;
}

function drawPanel(panel: Element, credit: string): { svg: SVGSVGElement; width: number; height: number } {
  const [svg, colour] = [newSvg(), lightColours()];
  const views = [...panel.querySelectorAll("*")]
    .filter(isExportable)
    .map((view) => ({ view, size: view.exportSize({ em: EM, measure }) }));
  const inner = Math.max(
    views.reduce((sum, { size }) => sum + size[0], 0),
    MIN_WIDTH,
  );
  addElement(svg, "title", {}, panel.ariaLabel ?? "");
  addElement(svg, "rect", { width: "100%", height: "100%", fill: colour("card") });
  const at = (x: number, y: number) => addElement(svg, "g", { transform: `translate(${MARGIN + x} ${MARGIN + y})` });

  const around = surfaceOn(at(0, 0), [inner, 0], colour);
  addElement(
    at(0, 0),
    "text",
    { y: EM, "font-size": 1.1 * EM, "font-weight": "bold", fill: colour("ink") },
    panel.ariaLabel ?? "",
  );
  let top = 1.7 * EM;
  top += drawKey(around, keyEntries(panel, colour), top) + 0.4 * EM;
  let left = 0;
  for (const { view, size } of views) {
    view.drawOn(surfaceOn(at(left, top), size, colour));
    left += size[0];
  }
  top += Math.max(...views.map(({ size }) => size[1]), 0) + 0.5 * EM;
  top += drawCaption(around, panel, credit, top);

  const [width, height] = [Math.ceil(inner + 2 * MARGIN), Math.ceil(top + 2 * MARGIN)];
  const attributes = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, "font-size": TEXT };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, String(value));
  return { svg, width, height };
}

/** `credit` says whose data the picture shows, and follows its caption. */
export async function exportPicture(panel: Element, format: "svg" | "png", credit = ""): Promise<Blob> {
  const { svg, width, height } = drawPanel(panel, credit);
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  if (format === "svg") return file;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG.scale, Math.sqrt(PNG.mostPixels / (width * height)));
  const canvas = new OffscreenCanvas(Math.round(scale * width), Math.round(scale * height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
