// The choices of how an embed looks and starts.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { demos } from "../demos/demos.ts";
import { themeText } from "../draw/text.ts";
import { type ControlName, controlsOf, type EmbedOptions, MAX_STEPS, PLAYBACK, studyOf } from "../embed/options.ts";
import { labelOf, matters } from "../models/controls.ts";
import { panelsWithRole } from "../models/index.ts";
import type { PanelName } from "../panels/index.ts";
import type { RunSettings } from "../protocol/settings.ts";
import type { Theme } from "../storage/records.ts";
import { numberField } from "./number-field.ts";
import { optionsText as text } from "./text.ts";

const FLOW: PanelName[] = ["data", "latents", "features", "reconstruction"];
const WIDE: PanelName[] = ["studies", "comparison", "origin", ...panelsWithRole("wide")];
const unfolded = (rows: EmbedOptions["panels"]) =>
  rows.map((row) => row.flatMap((name) => (name === "flow" ? FLOW : [name])));

const isWidget = (name: ControlName): name is keyof typeof text.widgets => name in text.widgets;

export interface OptionsInput {
  options: EmbedOptions;
  settings: RunSettings;
  /** The step that the run is at. */
  step: number;
  /** Whether a panel has anything to show for this run. */
  applies(name: PanelName): boolean;
  change(change: Partial<EmbedOptions>): void;
}

export const checkbox = (label: string, checked: boolean, toggle: () => void, locked = false) =>
  html`<label class="tick"><input type="checkbox" .checked=${live(checked)} ?disabled=${locked} @change=${toggle} />${label}</label>`;

function panelChoices({ options, applies, change }: OptionsInput) {
  const offered = unfolded(demos[options.demo].panels).map((row) =>
    row.filter((name) => name !== "benchmark" && applies(name)),
  );
  const chosen = offered.flat().filter((name) => unfolded(options.panels).flat().includes(name));
  const toggle = (toggled: PanelName) => {
    const rows = offered
      .map((row) => row.filter((name) => chosen.includes(name) !== (name === toggled)))
      .filter((row) => row.length > 0);
    // A slide is wide, so a few panels do best in one row.
    const arranged = rows.flat().length <= 3 && !rows.flat().some((name) => WIDE.includes(name)) ? [rows.flat()] : rows;
    change({ panels: arranged.map((row) => (String(row) === String(FLOW) ? ["flow"] : row)) });
  };
  const isLocked = (name: PanelName) => String(chosen) === name || (name === "comparison" && Boolean(studyOf(options)));
  return offered
    .flat()
    .map((name) => checkbox(text.panels[name] ?? name, chosen.includes(name), () => toggle(name), isLocked(name)));
}

function controlChoices({ options, settings, change }: OptionsInput) {
  const offered = controlsOf(options.demo)
    .filter((name) => isWidget(name) || matters(settings, name))
    .filter((name) => !studyOf(options) || !PLAYBACK.includes(name));
  const isMain = (name: ControlName) => isWidget(name) || demos[options.demo].controls.some((main) => main === name);
  const choice = (name: ControlName) =>
    checkbox(isWidget(name) ? text.widgets[name] : labelOf(settings, name), options.controls.includes(name), () =>
      change({ controls: offered.filter((other) => options.controls.includes(other) !== (other === name)) }),
    );
  const others = offered.filter((name) => !isMain(name));
  return html`${offered.filter(isMain).map(choice)}
    ${others.length > 0 ? html`<details><summary>${text.more}</summary><div class="ticks">${others.map(choice)}</div></details>` : nothing}`;
}

export function themeField(chosen: Theme, change: (theme: Theme) => void) {
  const option = ([name, label]: [string, string]) =>
    html`<option value=${name} .selected=${name === chosen}>${label}</option>`;
  return html`<div class="control"><label for="look-theme">${themeText.label}</label>
    <select id="look-theme" @change=${(event: Event) => change((event.target as HTMLSelectElement).value as Theme)}>${Object.entries(themeText.names).map(option)}</select></div>`;
}

export function optionsForm(input: OptionsInput) {
  const { options, step, change } = input;
  const theme = themeField(options.theme, (theme) => change({ theme }));
  const ofRun = html`<div class="fields">
      ${theme} ${checkbox(text.autoplay, options.autoplay, () => change({ autoplay: !options.autoplay }))}
    </div>
    ${options.autoplay || options.controls.includes("transport") ? nothing : html`<p class="notice" role="status">${text.still}</p>`}
    <div class="fields">
      ${numberField("look-start", text.start, options.start, [0, MAX_STEPS], (start) => change({ start }))}
      ${step > 0 ? html`<button @click=${() => change({ start: step })}>${text.useStep(step)}</button>` : nothing}
    </div>`;
  return html`<div class="look">
    <fieldset><legend>${text.panelsTitle}</legend><div class="ticks">${panelChoices(input)}</div></fieldset>
    <fieldset><legend>${text.controlsTitle}</legend><div class="ticks">${controlChoices(input)}</div></fieldset>
    ${studyOf(options) ? html`<div class="fields">${theme}</div>` : ofRun}
  </div>`;
}
