// The page for the reader's own data.
import { html } from "lit";
import { Importer } from "../import/importer.ts";
import { importText as text } from "../import/text.ts";
import type { ImageFile } from "../protocol/import.ts";
import { introduction, type Page, type Site } from "./page.ts";

async function filesUnder(entry: FileSystemEntry): Promise<ImageFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, folder: entry.fullPath.split("/").at(-2) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: ImageFile[] = [];
  // The browser lists a folder in batches, and an empty batch marks the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const files of await Promise.all(batch.map(filesUnder))) for (const file of files) found.push(file);
  }
}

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

  async drop(files: File[], entries: (FileSystemEntry | null)[]): Promise<void> {
    const hasFolder = entries.some((entry) => entry?.isDirectory);
    const inFolders =
      hasFolder && (await Promise.all(entries.filter((entry) => entry !== null).map(filesUnder))).flat();
    await this.#importer.open(inFolders || files.map((file) => ({ file })));
  }
}
