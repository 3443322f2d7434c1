// The list of data sets that are stored in this browser.
import { html, nothing } from "lit";
import type { OwnData } from "../protocol/own-data.ts";
import { storage } from "../storage/storage.ts";
import { addressOf } from "./fit-buttons.ts";
import { importText as text } from "./text.ts";

export class StoredList {
  readonly #changed: () => void;
  #stored: Awaited<ReturnType<typeof storage.files>> = [];
  /** The key of the entry that is waiting for the reader to confirm its deletion. */
  #confirming: string | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  async refresh(confirming?: string): Promise<void> {
    this.#stored = await storage.files();
    this.#confirming = confirming;
    this.#changed();
  }

  view() {
    const items = this.#stored.map(([key, record]) => {
      const remove = async () => {
        await Promise.all([storage.delete(key), "id" in record && storage.delete(`recipe:${record.id}`)]);
        await this.refresh();
      };
      const name = "file" in record ? record.file.name : record.name;
      const own = (data: OwnData) =>
        html`<a href=${addressOf(data)}>${name}</a><span class="caption">${text.shape(data)}</span><a href="#data?change=${data.id}">${text.change}</a>`;
      const buttons =
        key === this.#confirming
          ? html`<button @click=${remove}>${text.deleteForGood}</button><button @click=${() => this.refresh()}>${text.keep}</button>`
          : html`<button class="quiet" aria-label=${text.deleteNamed(name)} @click=${() => this.refresh(key)}>${text.delete}</button>`;
      return html`<li>${"file" in record ? html`<span>${name}</span>` : own(record)}<span class="buttons">${buttons}</span></li>`;
    });
    return items.length > 0
      ? html`<section class="card kept" aria-label=${text.stored}><h2>${text.stored}</h2><ul>${items}</ul></section>`
      : nothing;
  }
}
