// Colour maps. Both are perceptually ordered and safe for colour-blind readers.
import { interpolateMagma, interpolateRdBu } from "d3-scale-chromatic";

export interface ColourMap {
  low: number;
  high: number;
  /** Gives the CSS colour at a fraction of the way from `low` to `high`. */
  ramp: (share: number) => string;
}

export const MISSING_COLOUR = "#7d8494";

const magma = (share: number) => interpolateMagma(0.03 + 0.97 * share);
const blueToRed = (share: number) => interpolateRdBu(0.92 - 0.84 * share);

export const chances: ColourMap = { low: 0, high: 1, ramp: magma };

/** A colour map for probabilities that all lie well away from 0 and 1. It spreads the colours over their range. */
export function chancesFor(values: Float32Array): ColourMap {
  const low = Math.min(
    values.reduce((least, p) => Math.min(least, p, 1 - p), 0.5),
    0.45,
  );
  return low < 0.005 ? chances : { low, high: 1 - low, ramp: magma };
}

export const signed = (limit: number): ColourMap => ({ low: -limit, high: limit, ramp: blueToRed });

const MAX_LIMIT = 1000;

/** A colour map for weights of either sign, whose range is the least whole number that covers 95% of them. */
export function signedFor(weights: Float32Array): ColourMap {
  // A histogram of the sizes, rounded up, finds that number much more quickly than sorting would.
  const counts = new Uint32Array(MAX_LIMIT + 1);
  for (let index = 0; index < weights.length; index++)
    (counts[Math.min(Math.ceil(Math.abs(weights[index] as number)), MAX_LIMIT)] as number)++;
  let below = 0;
  const limit = counts.findIndex((count) => {
    below += count;
    return below > 0.95 * weights.length;
  });
  return signed(Math.max(2, limit));
}

const SHADES = 255;
const palettes = new Map<ColourMap["ramp"], Uint32Array>();

/** A lookup table of canvas pixels: the shades of a ramp, followed by the colour of a missing cell. */
function palette(ramp: ColourMap["ramp"]): Uint32Array {
  const known = palettes.get(ramp);
  if (known) return known;
  const strip = new OffscreenCanvas(SHADES + 1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  for (let shade = 0; shade <= SHADES; shade++) {
    strip.fillStyle = shade === SHADES ? MISSING_COLOUR : ramp(shade / (SHADES - 1));
    strip.fillRect(shade, 0, 1, 1);
  }
  const made = new Uint32Array(strip.getImageData(0, 0, SHADES + 1, 1).data.buffer);
  palettes.set(ramp, made);
  return made;
}

/** Paints row-major values as an image, with one pixel for each value. */
export function paint(values: Float32Array, width: number, { low, high, ramp }: ColourMap): OffscreenCanvas {
  const image = new ImageData(width, Math.ceil(values.length / width));
  const pixels = new Uint32Array(image.data.buffer);
  const shades = palette(ramp);
  const scale = (SHADES - 1) / (high - low);
  for (let index = 0; index < values.length; index++) {
    const shade = Math.min(Math.max(((values[index] as number) - low) * scale, 0), SHADES - 1);
    pixels[index] = shades[Number.isNaN(shade) ? SHADES : (shade + 0.5) | 0] as number;
  }
  const canvas = new OffscreenCanvas(image.width, image.height);
  // The hint keeps the canvas off the GPU, which made copying many small pictures from it quicker.
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas;
}

const CLASS_COLOURS = 10;

/** The name of the theme's colour for a label or a class. */
export const classColour = (index: number) => `class-${index % CLASS_COLOURS}`;
