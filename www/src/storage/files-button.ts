// A button that asks for files.
import { html } from "lit";

export function filesButton(label: string, open: (files: File[]) => void, { folder = false, accept = "" } = {}) {
  const onChange = (event: Event) => {
    const input = event.target as HTMLInputElement;
    open([...(input.files ?? [])]);
    input.value = "";
  };
  return html`<label class="file">${label}<input type="file" multiple accept=${accept} ?webkitdirectory=${folder} @change=${onChange} /></label>`;
}
