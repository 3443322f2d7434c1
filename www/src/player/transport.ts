// Reset, play, step and speed, and the timeline for rewinding.
import { html, nothing, svg } from "lit";
import { live } from "lit/directives/live.js";
import { FULL_SPEED } from "../run/clock.ts";
import type { RunnerPair } from "../run/runner-pair.ts";
import { transportText as text } from "./text.ts";

export const SLOW_MOTION = 0.4;
const SPEEDS = [SLOW_MOTION, 1, 2, 5, 10, 20, 50, 100, 200, FULL_SPEED];

const ICONS = {
  reset: "M12 5V2L7 6.5 12 11V7.5a5.5 5.5 0 1 1-5.5 5.5H4a8 8 0 1 0 8-8z",
  play: "M7 4.5v15L20 12z",
  pause: "M6 5h4.5v14H6zM13.5 5H18v14h-4.5z",
  step: "M5 5v14l10-7zM16 5h3v14h-3z",
  bit: "M4 6v12l8.5-6zM15 9.5h5v5h-5z",
};

const icon = (name: keyof typeof ICONS) =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true">${svg`<path d=${ICONS[name]} />`}</svg>`;

export interface TransportInput {
  pair: RunnerPair;
  hasBits: boolean;
  reset(): void;
}

export function transport({ pair, hasBits, reset }: TransportInput) {
  const togglePlay = () => {
    if (pair.playing) return pair.pause();
    if (!pair.canStep) reset();
    pair.play();
  };
  const playLabel = pair.playing ? text.pause : pair.canStep ? text.play : text.again;
  const stepButton = (unit: "steps" | "bits") => html`
    <button ?disabled=${!pair.canStep} title=${text[unit].help} @click=${() => pair.advance(unit)}>
      ${icon(unit === "steps" ? "step" : "bit")}${text[unit].label}
    </button>
  `;
  return html`
    <div class="transport" role="group" aria-label=${text.name}>
      <button aria-label=${text.reset} title=${text.reset} @click=${reset}>${icon("reset")}</button>
      <button class="primary" @click=${togglePlay}>${icon(pair.playing ? "pause" : "play")}${playLabel}</button>
      ${stepButton("steps")} ${hasBits ? stepButton("bits") : nothing}
    </div>
  `;
}

export function speedControl(pair: RunnerPair, setSpeed: (speed: number) => void) {
  const onSpeed = (event: Event) => setSpeed(SPEEDS[(event.target as HTMLInputElement).valueAsNumber] ?? FULL_SPEED);
  const speed =
    pair.speed >= FULL_SPEED ? text.fullSpeed : pair.speed < 1 ? text.slowMotion : text.stepsASecond(pair.speed);
  return html`
    <div class="control">
      <label for="speed">${text.speed} <span>${speed}</span></label>
      <input id="speed" type="range" min="0" max=${SPEEDS.length - 1} aria-valuetext=${speed}
        .value=${String(SPEEDS.findIndex((speed) => speed >= pair.speed))} @input=${onSpeed} />
    </div>
  `;
}

export function timeline(pair: RunnerPair) {
  const { step, furthest } = pair;
  return html`<div class="timeline">
    <label for="rewind">${text.rewind}</label>
    <input id="rewind" type="range" min="0" max=${furthest} ?disabled=${furthest === 0} aria-valuetext=${text.stepOf(step, furthest)}
      .value=${live(String(step))} @input=${(event: Event) => pair.seek((event.target as HTMLInputElement).valueAsNumber)} />
    <span aria-hidden="true">${text.stepOf(step, furthest)}</span>
  </div>`;
}

/** How far a long fit has come, and how long the slower of two has to go. */
export function timeLeft(pair: RunnerPair) {
  const [left] = pair.both.flatMap(({ snapshot }) => snapshot?.left ?? []).sort((a, b) => b.seconds - a.seconds);
  return (
    left && html`<label class="left">${text.timeLeft(left.seconds)}<progress value=${left.progress}></progress></label>`
  );
}
