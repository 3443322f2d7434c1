// The choice of theme: light, dark, or one with large type and high contrast for a projector.
import { html } from "lit";
import { REDRAW } from "../draw/canvas-view.ts";
import { prefersDark, themeToShow } from "../draw/preferences.ts";
import { themeText } from "../draw/text.ts";
import type { Theme } from "../storage/records.ts";
import { storage } from "../storage/storage.ts";

let chosen: Theme = "auto";

function apply(): void {
  document.documentElement.dataset.theme = themeToShow(chosen);
  document.dispatchEvent(new Event(REDRAW));
}

export async function restoreTheme(): Promise<void> {
  prefersDark.addEventListener("change", apply);
  apply();
  chosen = (await storage.get("preferences"))?.theme ?? chosen;
  apply();
}

export function themeControl() {
  const choose = (event: Event) => {
    chosen = (event.target as HTMLSelectElement).value as Theme;
    storage.set("preferences", { version: 1, theme: chosen });
    apply();
  };
  const options = Object.entries(themeText.names).map(
    ([theme, name]) => html`<option value=${theme} .selected=${theme === chosen}>${name}</option>`,
  );
  return html`<select class="theme" aria-label=${themeText.label} @change=${choose}>${options}</select>`;
}
