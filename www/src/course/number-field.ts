// The field for a number, with the precision that is wanted and how its text has been read.
import { html } from "lit";
import { live } from "lit/directives/live.js";
import { precisionOf, readAs } from "./answer-text.ts";
import { exerciseText } from "./text.ts";

// A phone's keypad for decimals has no minus sign, so this is a plain field.
export const numberField = (typed: string, changed: (typed: string) => void) =>
  html`<label class="answer" lang="en">${exerciseText.answer} <input dir="ltr" autocomplete="off" autocapitalize="off" spellcheck="false" .value=${live(typed)} @input=${({ target }: Event) => changed((target as HTMLInputElement).value)} /></label>`;

export const numberNotes = (typed: string, within: number) =>
  html`<div class="number-notes" lang="en" dir="ltr"><p class="read-as" role="status">${readAs(typed)}</p><p class="precision">${precisionOf(within)}</p></div>`;
