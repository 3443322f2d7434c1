// One small picture, drawn with a canvas pixel for each of its own and enlarged by CSS.
import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Matrix } from "../protocol/matrix.ts";
import { type ColourMap, chances, paint } from "./colours.ts";

export const rowOf = ({ values, columns }: Matrix, row: number) => values.subarray(row * columns, (row + 1) * columns);

export function pixels(description: string, values: Float32Array, width: number, colours: ColourMap = chances) {
  const draw = (canvas?: Element) => {
    const image = paint(values, width, colours);
    if (canvas instanceof HTMLCanvasElement)
      Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d")?.drawImage(image, 0, 0);
  };
  return html`<canvas class="pixels" role="img" aria-label=${description} ${ref(draw)}></canvas>`;
}
