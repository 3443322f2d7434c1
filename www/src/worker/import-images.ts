// Turns image files into small grey pictures of one size.
import type { FoundFile, PictureChoices } from "../protocol/import.ts";
import { importErrors } from "./import-text.ts";

export const MAX_PICTURES = 20_000;

const decode = (file: File) =>
  createImageBitmap(file).catch(() => {
    throw new Error(importErrors.notAnImage(file.name));
  });

/**
 * The first image, scaled down to `side` if it is larger, sets the size of them all. An image of another shape is
 * scaled to fit inside that, and centred.
 */
export async function greyPictures(
  pictures: FoundFile[],
  { side, darkIsLit }: PictureChoices,
  { signal, onProgress }: { signal: AbortSignal; onProgress(share: number): void },
): Promise<{ values: Float32Array; shape: number[] }> {
  if (pictures.length > MAX_PICTURES) throw new Error(importErrors.tooManyImages(pictures.length, MAX_PICTURES));
  const first = await decode(pictures[0]?.file as File);
  const zoom = Math.min(1, side / Math.max(first.width, first.height));
  const [width, height] = [first.width, first.height].map((size) => Math.max(1, Math.round(size * zoom))) as [
    number,
    number,
  ];
  first.close();
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  Object.assign(context, { imageSmoothingQuality: "high", fillStyle: darkIsLit ? "white" : "black" });
  const values = new Float32Array(pictures.length * width * height);
  for (const [index, { file }] of pictures.entries()) {
    signal.throwIfAborted();
    const image = await decode(file);
    const fit = Math.min(width / image.width, height / image.height);
    context.fillRect(0, 0, width, height);
    context.drawImage(
      image,
      (width - fit * image.width) / 2,
      (height - fit * image.height) / 2,
      fit * image.width,
      fit * image.height,
    );
    image.close();
    const { data } = context.getImageData(0, 0, width, height);
    for (let pixel = 0; pixel < width * height; pixel++) {
      const [red = 0, green = 0, blue = 0] = data.subarray(4 * pixel);
      const grey = Math.round(0.299 * red + 0.587 * green + 0.114 * blue) / 255;
      values[index * width * height + pixel] = darkIsLit ? 1 - grey : grey;
    }
    onProgress((index + 1) / pictures.length);
  }
  return { values, shape: [pictures.length, height, width] };
}
