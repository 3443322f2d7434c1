// Reset, play, step and speed.
import { html, nothing, svg } from "lit";
import { FULL_SPEED, type Runner } from "../run/runner.ts";
import { transportText as text } from "../text/player.ts";

const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, FULL_SPEED];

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
  runner: Runner;
  hasBits: boolean;
  reset(): void;
  setSpeed(speed: number): void;
}

export function transport({ runner, hasBits, reset, setSpeed }: TransportInput) {
  const togglePlay = () => {
    if (runner.playing) return runner.pause();
    if (!runner.canStep) reset();
    runner.play();
  };
  const playLabel = runner.playing ? text.pause : runner.canStep ? text.play : text.again;
  const stepButton = (unit: "steps" | "bits") => html`
    <button ?disabled=${!runner.canStep} title=${text[unit].help} @click=${() => runner.step(unit)}>
      ${icon(unit === "steps" ? "step" : "bit")}${text[unit].label}
    </button>
  `;
  const onSpeed = (event: Event) => setSpeed(SPEEDS[(event.target as HTMLInputElement).valueAsNumber] ?? FULL_SPEED);
  const speed = runner.speed >= FULL_SPEED ? text.fullSpeed : text.stepsASecond(runner.speed);
  return html`
    <div class="transport" role="group" aria-label=${text.name}>
      <button aria-label=${text.reset} title=${text.reset} @click=${reset}>${icon("reset")}</button>
      <button class="primary" @click=${togglePlay}>${icon(runner.playing ? "pause" : "play")}${playLabel}</button>
      ${stepButton("steps")} ${hasBits ? stepButton("bits") : nothing}
    </div>
    <div class="control">
      <label for="speed">${text.speed} <output for="speed">${speed}</output></label>
      <input id="speed" type="range" min="0" max=${SPEEDS.length - 1} aria-valuetext=${speed}
        .value=${String(SPEEDS.findIndex((speed) => speed >= runner.speed))} @input=${onSpeed} />
    </div>
  `;
}
