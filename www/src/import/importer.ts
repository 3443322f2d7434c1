// Bringing in the reader's data: choose a source, check how it was read, and keep it.

import { html, LitElement, nothing, unsafeCSS } from "lit";
import type { FileReview, FoundFile, ImportOrigin } from "../protocol/import.ts";
import { isEdgeList, usedColumns, withSettled } from "../protocol/import-choices.ts";
import type { ModelName } from "../protocol/models.ts";
import { foundAt } from "../storage/dropped-files.ts";
import { filesButton } from "../storage/files-button.ts";
import { namesOf } from "../storage/find-data.ts";
import { asAwaited, keepData } from "../storage/keep-data.ts";
import { storage } from "../storage/storage.ts";
import controlStyles from "../styles/controls.css?inline";
import importStyles from "../styles/import.css?inline";
import panelStyles from "../styles/panels.css?inline";
import { columnsView } from "./columns-view.ts";
import { Drawing } from "./drawing.ts";
import { addressOf } from "./fit-buttons.ts";
import { ImportJob } from "./import-job.ts";
import { optionsView } from "./options-view.ts";
import { readReading, writeReading } from "./reading.ts";
import { resultView } from "./result-view.ts";
import { StoredList } from "./stored-list.ts";
import { importText as text } from "./text.ts";

const isImage = ({ file }: FoundFile) => file.type.startsWith("image/");
/** Operating systems leave hidden files such as these in any folder, and they are not data. */
const isSystemFile = ({ file }: FoundFile) => /^(\..*|thumbs\.db|desktop\.ini)$/i.test(file.name);

/** The original file is stored so that it can be read again with other choices, unless it is larger than this. */
const MAX_STORED_BYTES = 2 ** 27;

const sizeOf = (origin: ImportOrigin) =>
  "file" in origin
    ? origin.file.size
    : "pictures" in origin
      ? origin.pictures.reduce((sum, { file }) => sum + file.size, 0)
      : 0;

export class Importer extends LitElement {
  static override styles = [controlStyles, panelStyles, importStyles].map(unsafeCSS);

  /** The address of a link that could not be opened for want of its data. It is opened once that data is imported. */
  waitingLink = "";
  readonly #go: (address: string) => void;
  readonly #job = new ImportJob(() => this.requestUpdate());
  readonly #drawing = new Drawing(() => this.requestUpdate());
  readonly #onPaste = (event: ClipboardEvent) => this.#paste(event);
  #entry: "paste" | "draw" | undefined;
  #page = 0;
  /** The cells' checksum and the last warning that they differ from the waiting link's. A second press overrules it. */
  #warned: string | undefined;
  #triedTicks = false;
  readonly #stored = new StoredList(() => this.requestUpdate());

  constructor(go: (address: string) => void) {
    super();
    this.#go = go;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("paste", this.#onPaste);
    this.#stored.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("paste", this.#onPaste);
    this.#job.end();
  }

  /** Opens the source of a kept data set again, with the choices that made it. */
  async change(id: string): Promise<void> {
    const recipe = await storage.get(`recipe:${id}`);
    const job = this.#job;
    if (!recipe) return job.fail(new Error(text.sourceGone));
    if ((await job.open(recipe.name, recipe.origin, recipe.choices)) && recipe.labels)
      await job.setLabels(recipe.labels);
  }

  #show(entry: "paste" | "draw" | undefined): void {
    this.#entry = entry;
    this.requestUpdate();
  }

  /** Takes a set of images, one file of data, or one of data and a smaller one of its labels. */
  async open(all: FoundFile[]): Promise<void> {
    const files = all.filter((picture) => !isSystemFile(picture));
    const job = this.#job;
    const order = new Intl.Collator("en", { numeric: true }).compare;
    this.#page = 0;
    this.#triedTicks = false;
    this.#entry = undefined;
    if (files.filter(isImage).length > files.length / 2) {
      const pictures = files
        .filter(isImage)
        .sort((a, b) => order(a.file.name, b.file.name) || order(a.folder ?? "", b.folder ?? ""));
      await job.open(text.images(pictures.length, files.length - pictures.length), {
        pictures,
        choices: { side: 28, darkIsLit: true },
      });
      return;
    }
    const [data, labels] = files.map(({ file }) => file).sort((a, b) => b.size - a.size);
    if (!data || files.length > 2 || files.some(isImage))
      return job.fail(new Error(text.whichFiles(files.find((file) => !isImage(file))?.file.name)));
    const reading = readReading(this.#waiting?.get("read") ?? null);
    if ((await job.open(data.name, { file: data, sheet: reading?.sheet }, reading?.choices)) && labels)
      await job.setLabels(labels);
  }

  #paste(event: ClipboardEvent): void {
    const files = [...(event.clipboardData?.files ?? [])];
    const pasted = event.clipboardData?.getData("text/plain");
    if ((event.composedPath()[0] as Element).matches("input, textarea")) return;
    // A spreadsheet puts a picture of the copied cells on the clipboard beside their text, so text is preferred. But a
    // copied file comes with its own name as text, and then the file is wanted.
    if (pasted && !files.some(({ name }) => pasted.includes(name))) this.#openText(pasted);
    else if (files.length > 0) this.open(files.map((file) => foundAt(file)));
  }

  async #openText(pasted: string): Promise<void> {
    if (await this.#job.open(text.pasted, { file: new Blob([pasted]) })) this.#show(undefined);
  }

  /** The query of the link that is waiting for its data, if there is one. */
  get #waiting(): URLSearchParams | undefined {
    const query = this.waitingLink.match(/^#(?:lab|which)\?(.*)/)?.[1];
    return query === undefined ? undefined : new URLSearchParams(query);
  }

  async #fit(model?: ModelName): Promise<void> {
    // The choices can be changed while a large file is read, and must be those that made the cells.
    const { source, choices } = this.#job;
    const { own: read, review } = (await this.#job.read()) ?? {};
    if (!read || !source || !review) return;
    const waiting = this.#waiting;
    const awaited = await asAwaited(read, waiting?.get("data") ?? "");
    const [, , value] = isEdgeList(review.description) ? usedColumns(review.description, review.roles) : [];
    // The link may have been made when an unlisted pair was always 0, as it still is among ticks.
    if (waiting && !awaited && !this.#triedTicks && value !== undefined && review.roles[value] === "use") {
      this.#triedTicks = true;
      await this.#job.choose({ roles: review.roles.with(value, "ticks") });
      const { own: asTicks } = (await this.#job.read()) ?? {};
      if (!asTicks || !(await asAwaited(asTicks, waiting.get("data") ?? ""))) await this.#job.choose({}, choices);
      return this.#fit(model);
    }
    const names = waiting?.get("names");
    const hasOtherNames = awaited && names && names !== (await namesOf(awaited));
    const warning = waiting && !awaited ? text.otherCells : hasOtherNames && text.otherNames;
    if (warning && this.#warned !== read.id + warning) {
      this.#warned = read.id + warning;
      return this.#job.fail(new Error(warning));
    }
    const { sheet, sheets, roles, description } = review;
    const filters = choices.filters
      .filter(({ text }) => text !== "")
      .map(({ column, text }) => [description.columns[column]?.name ?? "", text] as const);
    const own = await keepData({
      ...(awaited ?? read),
      name: text.nameOf(read.name, sheets.length > 1 ? sheet : undefined, filters),
      // The roles and the header are written even if they were guessed, so that a later release's guesses cannot change them.
      reading:
        "file" in source.origin
          ? writeReading({ choices: { ...choices, roles, header: description.header }, sheet })
          : undefined,
    });
    await storage[sizeOf(source.origin) > MAX_STORED_BYTES ? "setInMemory" : "set"](`recipe:${own.id}`, {
      version: 1,
      ...source,
      choices,
    });
    // The reader has chosen this file for the link, so it is used whatever ids the sender's had.
    const link = this.waitingLink.replace(/\bdata=[^&]*/, `data=${own.id}`).replace(/&names=[^&]*/, "");
    this.#go(awaited ? link : addressOf(own, model));
  }

  #sources() {
    const open = (files: File[]) => files.length > 0 && this.open(files.map((file) => foundAt(file)));
    const entry = (name: "paste" | "draw") =>
      html`<button aria-pressed=${this.#entry === name} @click=${() => this.#show(this.#entry === name ? undefined : name)}>${text[name]}</button>`;
    const pasted = () => this.renderRoot.querySelector("textarea")?.value ?? "";
    const useDrawing = async () => (await this.#job.open(text.drawn, this.#drawing.origin)) && this.#show(undefined);
    const isFirst = !this.#job.review && !this.#entry;
    return html`
      <section class="sources ${isFirst ? "first" : ""}" aria-label=${text.sources}>
        <b>${text.drop}</b>
        <div class="buttons">
          ${filesButton(text.choose, open)} ${filesButton(text.chooseFolder, open, { folder: true })} ${entry("paste")} ${entry("draw")}
        </div>
        ${isFirst ? html`<dl>${text.formats.map(([name, detail]) => html`<div><dt>${name}</dt><dd>${detail}</dd></div>`)}</dl><small>${text.limits}</small>` : nothing}
      </section>
      ${
        this.#entry === "paste"
          ? html`<section class="card">
            <textarea aria-label=${text.pasted} rows="8" spellcheck="false" placeholder=${text.pasteHere}></textarea>
            <div class="beneath"><span></span><button class="primary" @click=${() => this.#openText(pasted())}>${text.readPasted}</button></div>
          </section>`
          : nothing
      }
      ${this.#entry === "draw" ? html`<section class="card" aria-label=${text.draw}>${this.#drawing.view(useDrawing)}</section>` : nothing}
    `;
  }

  #review(review: FileReview) {
    const job = this.#job;
    const { description } = review;
    const setPage = (page: number) => {
      this.#page = page;
      this.requestUpdate();
    };
    const columns = {
      review,
      page: this.#page,
      setPage,
      setRoles: (roles: FileReview["roles"]) => job.choose({ roles }),
    };
    return html`<div class="review">
      <section class="card" aria-label=${text.asRead}>
        <header><h2>${job.source?.name}</h2><span class="caption">${text.found(description)}</span></header>
        ${description.shape?.length === 3 ? nothing : columnsView(columns)}
        <div class="options">${optionsView(job, review)}</div>
      </section>
      ${resultView(job, review, (model) => this.#fit(model))}
    </div>`;
  }

  override render() {
    const { progress, problem, review } = this.#job;
    return html`
      ${this.#sources()}
      ${problem ? html`<p class="notice" role="alert">${problem}</p>` : nothing}
      ${review && !this.#entry ? this.#review({ ...review, roles: withSettled(this.#job.choices.roles, review.roles) }) : nothing}
      ${
        progress
          ? html`<div class="card working">
            <label>${progress.label}<progress value=${progress.share}></progress></label>
            <button @click=${() => this.#job.cancel()}>${text.cancel}</button>
          </div>`
          : nothing
      }
      ${this.#stored.view()}
    `;
  }
}

customElements.define("hb-importer", Importer);
