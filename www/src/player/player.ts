// The player: a transport bar, controls and panels around one run.
import katexStyles from "katex/dist/katex.min.css?inline";
import { html, LitElement, nothing, unsafeCSS } from "lit";
import { sketchOf } from "../panels/denoising.ts";
import { panels } from "../panels/index.ts";
import type { Choices, PanelInput } from "../panels/panel.ts";
import { Runner } from "../run/runner.ts";
import { problemWith, type RunSettings, type SettingName, type Value } from "../run/settings.ts";
import type { Snapshot } from "../run/snapshot.ts";
import controlStyles from "../styles/controls.css?inline";
import labStyles from "../styles/lab.css?inline";
import panelStyles from "../styles/panels.css?inline";
import { playerText as text, troubleText } from "../text/player.ts";
import { type ControlInput, control } from "./controls.ts";
import type { Preset } from "./preset.ts";
import { transport } from "./transport.ts";

class Player extends LitElement {
  static override styles = [katexStyles, controlStyles, panelStyles, labStyles].map(unsafeCSS);

  /** Must be set before the element is connected. */
  preset!: Preset;

  readonly #runner = new Runner(() => this.requestUpdate());
  #settings!: RunSettings;
  #choices: Choices = { selected: 5, tool: "erase" };
  #refused: { name: SettingName; typed: string; message: string } | undefined;
  /** The real files that the reader has opened, by data set. */
  readonly #files = new Map<string, File>();
  #showMore = false;
  #sentSketch = "";

  override connectedCallback(): void {
    super.connectedCallback();
    this.#settings = this.preset.settings;
    this.#runner.speed = this.preset.speed;
    this.#runner.start(this.#settings);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#runner.play();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#runner.stop();
  }

  #change(name: SettingName, value: Value): void {
    const message = problemWith(this.#settings, name, value);
    this.#refused = message === undefined ? undefined : { name, typed: String(value), message };
    this.requestUpdate();
    if (this.#refused) return;
    // Another data set has its own number of rows.
    if (name === "dataset") this.#settings = { ...this.#settings, rows: undefined };
    this.#settings = { ...this.#settings, ...this.preset.linked?.[name]?.[String(value)], [name]: value };
    this.#restart();
  }

  /** A run that was playing or had ended plays again. One that the reader paused stays paused. */
  #restart(): void {
    const ended = !this.#runner.canStep;
    this.#runner.start(this.#settings, this.#file);
    if (ended) this.#runner.play();
  }

  get #file(): File | undefined {
    return this.#files.get(this.#settings.dataset);
  }

  #openFile(file: File): void {
    this.#files.set(this.#settings.dataset, file);
    this.#restart();
  }

  #reset(): void {
    // A file that could not be read is let go, so that the run can start again.
    if (this.#runner.trouble && this.#file?.name !== this.#runner.snapshot?.fileName)
      this.#files.delete(this.#settings.dataset);
    this.#refused = undefined;
    this.#runner.pause();
    this.#runner.start(this.#settings, this.#file);
  }

  #choose(change: Partial<Choices>): void {
    this.#choices = { ...this.#choices, ...change };
    this.requestUpdate();
  }

  override updated(): void {
    const { snapshot } = this.#runner;
    if (!snapshot?.width || !this.preset.panels.flat().includes("sketch")) return;
    const sketch = sketchOf(snapshot, this.#choices);
    if (sketch.join() === this.#sentSketch) return;
    this.#sentSketch = sketch.join();
    this.#runner.show({ sketch });
  }

  #toolbar() {
    const { choices } = this.preset;
    const controls = [...this.preset.controls, "seed" as const];
    const moreControls = this.preset.moreControls.filter((name) => !controls.includes(name));
    const change = (name: SettingName, value: Value) => this.#change(name, value);
    const input: ControlInput = { settings: this.#settings, choices, refused: this.#refused, change };
    const setSpeed = (speed: number) => {
      this.#runner.speed = speed;
      this.requestUpdate();
    };
    const toggleMore = () => {
      this.#showMore = !this.#showMore;
      this.requestUpdate();
    };
    const hasBits = this.#settings.model === "hamming";
    return html`
      <div class="toolbar">
        <div class="group">${transport({ runner: this.#runner, hasBits, reset: () => this.#reset(), setSpeed })}</div>
        <div class="group">
          ${controls.map((name) => control(name, input))}
          <button class="quiet" aria-expanded=${this.#showMore} @click=${toggleMore}>${text.more}</button>
        </div>
      </div>
      ${this.#showMore ? html`<div class="more">${moreControls.map((name) => control(name, input, true))}</div>` : nothing}
    `;
  }

  #notices() {
    const { trouble } = this.#runner;
    const restart = () => {
      this.#reset();
      this.#runner.play();
    };
    return html`
      ${this.#refused && html`<p class="notice" role="alert">${this.#refused.message}</p>`}
      ${
        trouble &&
        html`<p class="notice" role="alert">
          ${troubleText[trouble.kind](trouble.detail)}
          ${trouble.kind === "study" ? nothing : html`<button @click=${restart}>${troubleText.restart}</button>`}
        </p>`
      }
    `;
  }

  #panels(snapshot: Snapshot, loading: boolean) {
    const selected = Math.min(this.#choices.selected, snapshot.data.rows - 1);
    const input: PanelInput = {
      snapshot,
      choices: { ...this.#choices, selected },
      choose: (change) => this.#choose(change),
      study: this.#runner.study,
      beginStudy: (name, file) => this.#runner.beginStudy(name, file),
      openFile: (file) => this.#openFile(file),
    };
    return html`
      <div class="panels" aria-busy=${loading}>
        ${this.preset.panels.map((row) => html`<div class="row">${row.map((name) => panels[name](input))}</div>`)}
      </div>
      <p class="status">
        <span class="progress">${text.progress(snapshot.status)}</span>
        <span class="backend">${snapshot.backend ?? text.cpuOnly}</span>
      </p>
    `;
  }

  override render() {
    const { snapshot, loading, trouble } = this.#runner;
    const placeholder = html`<p class="placeholder">${trouble ? nothing : text.loading}</p>`;
    return html`${this.#toolbar()} ${this.#notices()} ${snapshot ? this.#panels(snapshot, loading) : placeholder}`;
  }
}

customElements.define("hb-player", Player);
