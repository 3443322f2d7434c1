// Captures a run as an animation, for hosts that run no scripts: either a GIF, or numbered PNGs in a zip.
import { zipSync } from "fflate";
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { createContext, destroyContext, domToCanvas } from "modern-screenshot";
import { SCREENSHOT } from "../draw/screenshot.ts";
import { PlayerBox } from "../embed/box.ts";
import { type EmbedOptions, presetOf } from "../embed/options.ts";
import type { Player } from "../player/player.ts";
import { troubleText } from "../player/text.ts";
import { atStep, type RunPoint } from "../protocol/run.ts";
import type { StudyState } from "../protocol/studies.ts";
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

/** Most learning happens early, so the gaps widen as the run goes on. With a `power` of 1 they are even. */
function stepsToCapture(first: number, last: number, most: number, power = 3): number[] {
  const count = Math.min(most, last - first + 1);
  const spare = last - first - (count - 1);
  return Array.from(
    { length: count },
    (_, frame) => first + frame + Math.round(spare * (frame / (count - 1) || 0) ** power),
  );
}

/** Waits until something holds of the player, looking again whenever it changes. */
type Until = (holds: () => boolean) => Promise<void>;

/** Brings the player to each chosen step in turn. It stops early if the run ends. */
async function* showSteps({ pair }: Player, until: Until, { firstStep, lastStep, frames }: AnimationRequest) {
  for (const [frame, step] of stepsToCapture(firstStep, lastStep, frames).entries()) {
    if (frame > 0) pair.seek(step);
    await until(() => !pair.loading && !pair.both.some(({ isBusy }) => isBusy));
    if (frame === 0 && !pair.canStep) throw new Error(formatsText.pastTheEnd(pair.step));
    yield;
    if (!pair.canStep) return;
  }
}

/** A study's length is not known beforehand, so it is run to its end, and some of its stages are then shown again. */
async function* showStudy(player: Player, until: Until, { frames }: AnimationRequest) {
  const { runner } = player;
  const stages = new Map<string, StudyState>();
  await until(() => {
    const { study } = runner;
    if (study?.figures.length) stages.set(JSON.stringify(study.figures), study);
    return study?.done === true;
  });
  // The first stage has no results.
  const found = [...stages.values()];
  for (const stage of stepsToCapture(Math.min(1, found.length - 1), found.length - 1, frames, 1)) {
    runner.study = { ...(found[stage] as StudyState), done: true };
    player.requestUpdate();
    await player.updateComplete;
    yield;
  }
}

/** Yields a picture of each frame, drawn by a player that is off the screen. */
async function* captureFrames(requested: AnimationRequest): AsyncGenerator<HTMLCanvasElement> {
  const { point, options, firstStep, signal, onFrame } = requested;
  let changed = () => {};
  const preset = presetOf({ ...options, controls: [] });
  const box = new PlayerBox(preset, options.theme, () => changed());
  const offscreen = Object.assign(document.createElement("div"), { inert: true });
  const { player } = box;
  offscreen.style.cssText = `position: fixed; top: 0; right: 100%; width: ${ANIMATION.width}px; height: ${ANIMATION.height}px`;
  offscreen.append(box);
  document.body.append(offscreen);
  await box.updateComplete;
  player.toggleAttribute("filmed");
  signal.addEventListener("abort", () => changed());
  player.open(atStep(point, preset.study ? 0 : firstStep), { touched: true, autoplay: false });
  const until: Until = async (holds) => {
    player.requestUpdate();
    do {
      await new Promise<void>((resolve) => (changed = resolve));
      signal.throwIfAborted();
      const { trouble } = player.pair;
      if (trouble && trouble.kind !== "stall") throw new Error(troubleText[trouble.kind](trouble.detail));
    } while (!holds());
  };
  const screenshotContext = await createContext(box.renderRoot.querySelector(".sheet") ?? box, {
    ...ANIMATION,
    ...SCREENSHOT,
  });
  try {
    let done = 0;
    for await (const _ of (preset.study ? showStudy : showSteps)(player, until, requested)) {
      box.fit();
      yield await domToCanvas(screenshotContext);
      onFrame(++done);
      signal.throwIfAborted();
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
