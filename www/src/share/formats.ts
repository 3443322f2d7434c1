// The ways to take an embed away, each with its fields, its buttons and its advice.
import { html, LitElement, nothing } from "lit";
import { type Look, lookAsPairs, MOST_STEPS } from "../embed/options.ts";
import { queryOf } from "../protocol/link.ts";
import type { Opening } from "../protocol/run.ts";
import { saveFile } from "../storage/save-file.ts";
import { FILM, gif, numberedFrames, pngOf } from "./animation.ts";
import { numberField } from "./number-field.ts";
import { oneFile } from "./one-file.ts";
import { qrCode } from "./qr-code.ts";
import { elementSnippet, frameSnippet, type HostName } from "./snippets.ts";
import { waysText as text } from "./text.ts";

type Way = keyof typeof text.ways;

/** Where a run has barely begun, a film goes on for this many steps. */
const FIRST_FILM_STEPS = 300;

export class Ways extends LitElement {
  static override properties = { look: { attribute: false } };
  declare look: Look;
  readonly #place: Opening;
  /** Links carry no data. */
  readonly #isPrivate: boolean;
  #way: Way;
  #host: HostName = "html";
  #film: { lastStep?: number; frames: number } = { frames: 30 };
  #work: AbortController | undefined;
  #news: { text: string; alarm?: boolean } | undefined;

  constructor(place: Opening) {
    super();
    this.#place = place;
    this.#isPrivate = Boolean(place.run.settings.own ?? place.run.settings.file);
    this.#way = this.#isPrivate ? "file" : "frame";
  }

  override createRenderRoot() {
    return this;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#work?.abort();
  }

  get #query(): URLSearchParams {
    return new URLSearchParams([...lookAsPairs(this.look), ...new URLSearchParams(queryOf(this.#place.run))]);
  }

  #say(news: string | undefined, alarm = false): void {
    this.#news = news === undefined ? undefined : { text: news, alarm };
    this.requestUpdate();
  }

  #saveButton(label: string, extension: string, make: (signal: AbortSignal) => Promise<Blob>) {
    const save = async () => {
      if (this.#work) return;
      this.#work = new AbortController();
      const { signal } = this.#work;
      this.#say(text.working);
      try {
        const blob = await make(signal);
        signal.throwIfAborted();
        saveFile(blob, `hidden bits ${this.look.demo}`, extension);
        this.#say(text.saved(blob.size));
      } catch (error) {
        this.#say(signal.aborted ? undefined : (error as Error).message, true);
      }
      this.#work = undefined;
    };
    return html`<button class="primary" aria-disabled=${Boolean(this.#work)} @click=${save}>${label}</button>`;
  }

  #snippet(snippet: string, advice: string, field: unknown = nothing) {
    const copy = () =>
      navigator.clipboard.writeText(snippet).then(
        () => this.#say(text.copied),
        () => this.#say(text.notCopied, true),
      );
    return html`<div class="fields">${field}${isSecureContext ? html`<button class="primary" @click=${copy}>${text.copy}</button>` : nothing}<p>${advice}</p></div>
      <textarea readonly rows="4" aria-label=${text.snippet} .value=${snippet} @focus=${(event: Event) => (event.target as HTMLTextAreaElement).select()}></textarea>`;
  }

  #frame() {
    const choose = (event: Event) => {
      this.#host = (event.target as HTMLSelectElement).value as HostName;
      this.#say(undefined);
    };
    const options = Object.entries(text.hosts).map(
      ([name, [label]]) => html`<option value=${name} .selected=${name === this.#host}>${label}</option>`,
    );
    const field = html`<select aria-label=${text.host} @change=${choose}>${options}</select>`;
    return this.#snippet(frameSnippet(this.#host, this.#query), text.hosts[this.#host][1], field);
  }

  #animation() {
    const [{ look }, place, { frames }] = [this, this.#place, this.#film];
    const usual = place.step > look.start + frames ? place.step : look.start + FIRST_FILM_STEPS;
    const lastStep = Math.max(this.#film.lastStep ?? usual, look.start + 1);
    const set = (name: "lastStep" | "frames") => (value: number) => {
      this.#film[name] = value;
      this.requestUpdate();
    };
    const onFrame = (done: number) => this.#say(text.filming(done, frames));
    const wanted = (signal: AbortSignal) => ({ place, look, lastStep, frames, signal, onFrame });
    return html`<div class="fields">
        ${numberField("film-last", text.lastStep, lastStep, [look.start + 1, MOST_STEPS], set("lastStep"))}
        ${numberField("film-frames", text.frames, frames, [2, FILM.mostFrames], set("frames"))}
        ${this.#saveButton(text.saveGif, "gif", (signal) => gif(wanted(signal)))}
        ${this.#saveButton(text.saveFrames, "zip", (signal) => numberedFrames(wanted(signal)))}
      </div>
      <p>${text.filmAdvice}</p>`;
  }

  #code() {
    const address = new URL(
      `#${this.look.demo}?${queryOf(this.#place.run, { step: this.look.start, bits: 0 })}`,
      location.href,
    ).href;
    const code = qrCode(address);
    if (!code) return html`<p class="notice">${text.tooLong}</p>`;
    return html`<div class="fields code">
      <img alt=${text.codeOf(address)} src=${code.toDataURL()} />
      ${this.#saveButton(text.saveCode, "png", () => pngOf(code))}<p>${text.codeAdvice}</p>
    </div>`;
  }

  #body() {
    if (this.#way === "animation") return this.#animation();
    if (this.#way === "file") {
      const save = this.#saveButton(text.saveFile, "html", () => oneFile(this.#place, this.look, this.#query));
      return html`<div class="fields">${save}<p>${text.fileAdvice} ${this.#isPrivate ? html`<b>${text.holdsData}</b>` : nothing}</p></div>`;
    }
    if (this.#isPrivate) return html`<p class="notice">${text.noData}</p>`;
    const isPublic = location.protocol === "https:";
    const body = {
      frame: () => this.#frame(),
      element: () => this.#snippet(elementSnippet(this.#query), text.elementAdvice),
      code: () => this.#code(),
    };
    return html`${body[this.#way]()} ${isPublic ? nothing : html`<p>${text.notPublic(location.host)}</p>`}`;
  }

  override render() {
    const button = ([way, label]: [string, string]) => {
      const choose = () => {
        this.#way = way as Way;
        this.#say(undefined);
      };
      return html`<button aria-pressed=${way === this.#way} @click=${choose}>${label}</button>`;
    };
    const stop = this.#work && html`<button @click=${() => this.#work?.abort()}>${text.stop}</button>`;
    return html`<div class="fields" role="group" aria-label=${text.name}>${Object.entries(text.ways).map(button)}</div>
      ${this.#body()}
      <div class="fields"><p role="status" class=${this.#news?.alarm ? "notice" : ""}>${this.#news?.text}</p>${stop}</div>`;
  }
}

customElements.define("hb-ways", Ways);
