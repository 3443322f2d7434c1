// The import page's small controls.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";

interface NumbersLimits {
  most: number;
  rule: string;
  placeholder: string;
}

const inputOf = (event: Event) => event.target as HTMLInputElement;

export const field = (id: string, label: string, input: unknown, help?: string) =>
  html`<div class="control"><label for=${id}>${label}</label>${input}${help ? html`<small>${help}</small>` : nothing}</div>`;

export function select<T extends string | number>(
  id: string,
  options: readonly (readonly [T, string])[],
  value: T,
  change: (value: T) => void,
  label?: string,
) {
  const onChange = (event: Event) =>
    change((options[(event.target as HTMLSelectElement).selectedIndex] as [T, string])[0]);
  return html`<select id=${id} aria-label=${label ?? nothing} @change=${onChange}>
    ${options.map(([option, text]) => html`<option value=${option} .selected=${live(option === value)}>${text}</option>`)}
  </select>`;
}

export function numberInput(id: string, value: number | undefined, change: (value?: number) => void, placeholder = "") {
  const onChange = (event: Event) => change(inputOf(event).value === "" ? undefined : inputOf(event).valueAsNumber);
  return html`<input id=${id} type="number" step="any" placeholder=${placeholder} .value=${String(value ?? "")} @change=${onChange} />`;
}

export const toggle = (id: string, on: boolean, change: (on: boolean) => void) =>
  html`<input id=${id} type="checkbox" role="switch" .checked=${live(on)} @change=${(event: Event) => change(inputOf(event).checked)} />`;

type Code = number | string;

/** Commas part the codes, and so do spaces between numbers. */
function codesIn(text: string): Code[] {
  return text.split(/[,;]/).flatMap<Code>((part) => {
    const numbers = (part.replaceAll("−", "-").match(/\S+/g) ?? []).map(Number);
    return numbers.every(Number.isFinite) ? numbers : part.trim();
  });
}

/** A field for a few numbers or words. `rule` is shown in place of accepting too many numbers. */
export function codesInput(id: string, values: Code[], change: (values: Code[]) => void, limits: NumbersLimits) {
  const onChange = (event: Event) => {
    const input = inputOf(event);
    const codes = codesIn(input.value);
    input.setCustomValidity(codes.filter((code) => typeof code === "number").length <= limits.most ? "" : limits.rule);
    if (input.reportValidity()) change(codes);
  };
  return html`<input id=${id} type="text" placeholder=${limits.placeholder} .value=${values.join(", ")} @change=${onChange} />`;
}
