// Captures a run as an animation, for hosts that run no scripts: either a GIF, or numbered PNGs in a zip.
import { zipSync } from "fflate";
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { createContext, destroyContext, domToCanvas } from "modern-screenshot";
import { PlayerBox } from "../embed/box.ts";
import { type EmbedOptions, presetOf } from "../embed/options.ts";
import { troubleText } from "../player/text.ts";
import { atStep, type RunPoint } from "../protocol/run.ts";
import { formatsText } from "./text.ts";

export const ANIMATION = { width: 1280, height: 720, mostFrames: 200, frameMs: 150, lastFrameMs: 2500 };

export interface AnimationRequest {
  /** The run. If the point has a saved model, less of the run may need to be replayed. */
  point: RunPoint;
  options: EmbedOptions;
  firstStep: number;
  lastStep: number;
  frames: number;
  signal: AbortSignal;
  onFrame(done: number): void;
}

/** Most learning happens early, so the gaps widen as the run goes on. */
function stepsToCapture(first: number, last: number, most: number): number[] {
  const count = Math.min(most, last - first + 1);
  const spare = last - first - (count - 1);
  return Array.from(
    { length: count },
    (_, frame) => first + frame + Math.round(spare * (frame / (count - 1) || 0) ** 3),
  );
}

/** Yields a picture of each chosen step, drawn by a player that is off the screen. It stops early if the run ends. */
async function* captureFrames({
  point,
  options,
  firstStep,
  lastStep,
  frames,
  signal,
  onFrame,
}: AnimationRequest): AsyncGenerator<HTMLCanvasElement> {
  let changed = () => {};
  const box = new PlayerBox(presetOf({ ...options, controls: [] }), options.theme, () => changed());
  const offscreen = Object.assign(document.createElement("div"), { inert: true });
  const { player } = box;
  offscreen.style.cssText = `position: fixed; top: 0; right: 100%; width: ${ANIMATION.width}px; height: ${ANIMATION.height}px`;
  offscreen.append(box);
  document.body.append(offscreen);
  await box.updateComplete;
  player.toggleAttribute("filmed");
  signal.addEventListener("abort", () => changed());
  player.open(atStep(point, firstStep), { touched: true, autoplay: false });
  const atRest = async () => {
    do {
      await new Promise<void>((resolve) => (changed = resolve));
      signal.throwIfAborted();
      const { trouble } = player.pair;
      if (trouble && trouble.kind !== "stall") throw new Error(troubleText[trouble.kind](trouble.detail));
    } while (player.pair.loading || player.runner.isBusy);
  };
  const screenshotContext = await createContext(box.renderRoot.querySelector(".sheet") ?? box, ANIMATION);
  try {
    for (const [frame, step] of stepsToCapture(firstStep, lastStep, frames).entries()) {
      signal.throwIfAborted();
      if (frame > 0) player.pair.seek(step);
      else player.requestUpdate();
      await atRest();
      if (frame === 0 && !player.pair.canStep) throw new Error(formatsText.pastTheEnd(player.pair.step));
      box.fit();
      yield await domToCanvas(screenshotContext);
      onFrame(frame + 1);
      if (!player.pair.canStep) return;
    }
  } finally {
    destroyContext(screenshotContext);
    offscreen.remove();
  }
}

export async function gif(requested: AnimationRequest): Promise<Blob> {
  const encoder = GIFEncoder();
  const write = (canvas: HTMLCanvasElement, delay: number) => {
    const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(
      0,
      0,
      ANIMATION.width,
      ANIMATION.height,
    );
    const palette = quantize(data, 256);
    encoder.writeFrame(applyPalette(data, palette), ANIMATION.width, ANIMATION.height, { palette, delay });
  };
  let latest: HTMLCanvasElement | undefined;
  for await (const canvas of captureFrames(requested)) {
    if (latest) write(latest, ANIMATION.frameMs);
    latest = canvas;
  }
  if (latest) write(latest, ANIMATION.lastFrameMs);
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}

export const pngOf = (canvas: HTMLCanvasElement) =>
  new Promise<Blob>((resolve) => canvas.toBlob((blob) => resolve(blob as Blob)));

export async function numberedFrames(requested: AnimationRequest): Promise<Blob> {
  const frames: [string, Uint8Array][] = [];
  for await (const canvas of captureFrames(requested)) {
    const png = new Uint8Array(await (await pngOf(canvas)).arrayBuffer());
    frames.push([`frame-${String(frames.length).padStart(3, "0")}.png`, png]);
  }
  return new Blob([zipSync(Object.fromEntries(frames), { level: 0 }) as Uint8Array<ArrayBuffer>], {
    type: "application/zip",
  });
}
