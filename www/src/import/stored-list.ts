// The list of data sets that are stored in this browser.
import { html, nothing } from "lit";
import type { OwnData } from "../protocol/own-data.ts";
import { addressOfRun, forgetRuns, type KeptRun, keptRuns } from "../storage/kept-runs.ts";
import { storage } from "../storage/storage.ts";
import { addressOf } from "./fit-buttons.ts";
import { importText as text } from "./text.ts";

export class StoredList {
  readonly #changed: () => void;
  #stored: Awaited<ReturnType<typeof storage.files>> = [];
  #runs: KeptRun[] = [];
  #isPersistent = false;
  /** The key of the entry that is waiting for the reader to confirm its deletion. */
  #confirming: string | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  async refresh(confirming?: string): Promise<void> {
    [this.#stored, this.#runs] = await Promise.all([storage.files(), keptRuns("lab")]);
    this.#isPersistent = (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
    this.#confirming = confirming;
    this.#changed();
  }

  /** A data set opens at its latest run in the Lab, if it has one. */
  #addressOf(data: OwnData): string {
    const latest = this.#runs.find(({ run }) => new URLSearchParams(run).get("data") === data.id);
    return latest ? addressOfRun("lab", latest) : addressOf(data);
  }

  view() {
    const items = this.#stored.map(([key, record]) => {
      const remove = async () => {
        await Promise.all([storage.delete(key), "id" in record && storage.delete(`recipe:${record.id}`)]);
        await forgetRuns((run) =>
          [`data:${run.get("data")}`, `file:${run.get("dataset")}:${run.get("file")}`].includes(key),
        );
        await this.refresh();
      };
      const name = "file" in record ? record.file.name : record.name;
      const own = (data: OwnData) =>
        html`<a href=${this.#addressOf(data)}>${name}</a><span class="caption">${text.shape(data)}</span><a href="#data?change=${data.id}">${text.change}</a>`;
      const buttons =
        key === this.#confirming
          ? html`<button @click=${remove}>${text.deleteForGood}</button><button @click=${() => this.refresh()}>${text.keep}</button>`
          : html`<button class="quiet" aria-label=${text.deleteNamed(name)} @click=${() => this.refresh(key)}>${text.delete}</button>`;
      return html`<li>${"file" in record ? html`<span>${name}</span>` : own(record)}<span class="buttons">${buttons}</span></li>`;
    });
    return items.length > 0
      ? html`<section class="card kept" aria-label=${text.stored}><h2>${text.stored}</h2><ul>${items}</ul>${this.#isPersistent ? nothing : html`<p class="caption">${text.notPersistent}</p>`}</section>`
      : nothing;
  }
}
