// A control for any setting, made from its row in the table.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { declarationOf, labelOf, matters, optionLabel } from "../models/controls.ts";
import { catalogue } from "../protocol/catalogue.ts";
import { type RunSettings, type SettingName, settingOf, type Value } from "../protocol/settings.ts";
import { percent } from "../util/format.ts";
import { valueFrom } from "./setting-values.ts";
import { playerText } from "./text.ts";

export interface ControlInput {
  settings: RunSettings;
  choices?: Partial<Record<SettingName, readonly string[]>>;
  /** What the reader's own data set is called. */
  ownName?: string;
  /** A prefix for the control's id, which keeps the two sides of a comparison from having the same ids. */
  prefix: string;
  change(name: SettingName, value: Value): void;
}

const SLIDERS: SettingName[] = ["noise", "missing"];

const shown = (value: Value) =>
  String(typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(6) : value);

export function control(
  name: SettingName,
  { settings, choices, ownName, change, prefix }: ControlInput,
  withHelp = false,
) {
  const setting = declarationOf(settings, name);
  if (!setting || !matters(settings, name)) return nothing;
  const { domain, help } = setting;
  const value = settingOf(settings, name);
  const id = prefix + name;
  const on = (read: (input: HTMLInputElement) => Value) => (event: Event) =>
    change(name, read(event.target as HTMLInputElement));
  // The field goes back to the run's value at once. If the change is accepted, the next rendering shows the new one.
  const onTyped = on((input) => {
    const typed = valueFrom(domain, input.value);
    input.value = shown(value);
    return typed;
  });

  let field: TemplateResult;
  if (domain.type === "flag") {
    field = html`<input id=${id} type="checkbox" role="switch" .checked=${live(value)} @change=${on((input) => input.checked)} />`;
  } else if (domain.type === "choice") {
    const option = (option: string) =>
      html`<option value=${option} .selected=${live(option === value)}>${(option === "own" && ownName?.slice(0, 24)) || optionLabel(option)}</option>`;
    const offered = (choices?.[name] ?? domain.options).filter(
      (option) => option === value || !catalogue[option]?.superseded,
    );
    field = html`<select id=${id} @change=${on((select) => select.value)}>${offered.map(option)}</select>`;
  } else if (domain.type === "list") {
    field = html`<input id=${id} type="text" placeholder=${playerText.emptyList}
      .value=${String(value)} @change=${onTyped} />`;
  } else if (SLIDERS.includes(name)) {
    field = html`<span class="slider">
      <input id=${id} type="range" min=${domain.min} max=${domain.max} step="0.01" .value=${String(value)}
        @input=${on((input) => input.valueAsNumber)} />
      <output for=${id}>${percent(Number(value), 0)}</output>
    </span>`;
  } else {
    field = html`<input id=${id} type="number" min=${domain.min} max=${domain.max}
      step=${domain.type === "integer" ? 1 : "any"}
      .value=${shown(value)} @change=${onTyped} />`;
  }
  return html`<div class="control" title=${withHelp ? nothing : help}>
    <label for=${id}>${labelOf(settings, name)}</label>${field}${withHelp ? html`<small>${help}</small>` : nothing}
  </div>`;
}
