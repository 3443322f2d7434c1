import { html } from "lit";
import { live } from "lit/directives/live.js";

/** A whole number, which is kept within its bounds. */
export function numberField(
  id: string,
  label: string,
  value: number,
  [least, most]: [number, number],
  change: (value: number) => void,
) {
  const onChange = (event: Event) =>
    change(Math.min(Math.max(Math.round((event.target as HTMLInputElement).valueAsNumber) || 0, least), most));
  return html`<div class="control"><label for=${id}>${label}</label>
    <input id=${id} type="number" min=${least} max=${most} .value=${live(String(value))} @change=${onChange} /></div>`;
}
