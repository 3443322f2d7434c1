// The page for the reader's own data.
import { html } from "lit";
import { Importer } from "../import/importer.ts";
import { importText as text } from "../import/text.ts";
import type { Dropped } from "../storage/dropped-files.ts";
import { introduction, type Page, type Site } from "./page.ts";

export class DataPage implements Page {
  readonly view: unknown;
  readonly #importer: Importer;

  constructor(site: Site) {
    this.#importer = new Importer((address) => site.go(address));
    this.view = html`${introduction(text.title, text.lede)} ${this.#importer}`;
  }

  async enter(query: string): Promise<void> {
    const parameters = new URLSearchParams(query);
    this.#importer.waitingLink = parameters.get("for") ?? "";
    const id = parameters.get("change");
    if (id) await this.#importer.change(id);
  }

  async drop({ all }: Dropped): Promise<void> {
    await this.#importer.open(await all());
  }
}
