// The player: a transport bar, controls and panels around one run.
import katexStyles from "katex/dist/katex.min.css?inline";
import { html, LitElement, nothing, unsafeCSS } from "lit";
import { sketchOf } from "../panels/denoising.ts";
import { panels } from "../panels/index.ts";
import type { Choices, PanelInput } from "../panels/panel.ts";
import { afresh, type Opening, settingsAt } from "../run/run.ts";
import { Runner } from "../run/runner.ts";
import { problemWith, type RunSettings, type SettingName, tableFor, type Value } from "../run/settings.ts";
import type { Snapshot } from "../run/snapshot.ts";
import { Crash, Ended } from "../run/worker-link.ts";
import { startWorker } from "../run/workers.ts";
import controlStyles from "../styles/controls.css?inline";
import labStyles from "../styles/lab.css?inline";
import panelStyles from "../styles/panels.css?inline";
import { keptValue } from "../text/controls.ts";
import { keepingText, savingText } from "../text/keeping.ts";
import { playerText as text, troubleText } from "../text/player.ts";
import { type ControlInput, control } from "./controls.ts";
import type { Preset } from "./preset.ts";
import { saving } from "./saving.ts";
import { transport } from "./transport.ts";

/** What the page around a player does for it. */
export interface Host {
  /** Called whenever the run may have moved, once the reader has touched it. */
  moved(place: Opening, checkpoint: Opening | undefined): void;
  link(place: Opening): string;
  openModel(file: File): Promise<void>;
  chooseOwnData(): void;
}

export class Player extends LitElement {
  static override styles = [katexStyles, controlStyles, panelStyles, labStyles].map(unsafeCSS);

  readonly runner: Runner;
  readonly #preset: Preset;
  readonly #host: Host;
  /** What the controls show, which may be ahead of the run. */
  #settings: RunSettings;
  #choices: Choices = { selected: 5, tool: "erase" };
  #refused: { name?: SettingName; typed?: string; message: string } | undefined;
  #drawer: "more" | "saving" | undefined;
  #news: string | undefined;
  /** The reader's data set that was last in use. */
  #own: RunSettings["own"];
  #touched = false;
  #sentSketch = "";

  constructor(preset: Preset, host: Host) {
    super();
    this.#preset = preset;
    this.#host = host;
    this.#settings = preset.settings;
    this.runner = new Runner(startWorker[preset.light ? "light" : "full"], () => this.requestUpdate());
    this.runner.speed = preset.speed;
    this.runner.show({ generated: this.#shows("generated") });
  }

  /** Goes to a place in a run. From its start, it plays. */
  open(opening: Opening, { touched, autoplay = true }: { touched: boolean; autoplay?: boolean }): void {
    [this.#touched, this.#refused] = [touched, undefined];
    this.#settings = settingsAt(opening.run, opening.step);
    this.#own = this.#settings.own ?? this.#own;
    this.runner.pause();
    this.runner.open(opening);
    const atStart = opening.step + opening.bits === 0 && !opening.saved;
    if (atStart && autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.runner.play();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.runner.stop();
  }

  #shows(panel: keyof typeof panels): boolean {
    return this.#preset.panels.flat().includes(panel);
  }

  #change(name: SettingName, value: Value): void {
    const problem = problemWith(this.#settings, name, value);
    this.#refused = problem === undefined ? undefined : { name, typed: String(value), message: keptValue(problem) };
    this.requestUpdate();
    if (this.#refused) return;
    if (value === "own" && !this.#own) this.#host.chooseOwnData();
    else this.#apply(name, value);
  }

  #apply(name: SettingName, value: Value): void {
    // Another data set has its own rows.
    const cleared = name === "dataset" && {
      rows: undefined,
      own: value === "own" ? this.#own : undefined,
      file: undefined,
    };
    const settings = { ...this.#settings, ...cleared, ...this.#preset.linked?.[name]?.[String(value)], [name]: value };
    const { loading, snapshot, trouble, canStep } = this.runner;
    if (loading || trouble || !snapshot?.status.step || !tableFor(settings)[name]?.live) {
      this.#restart(settings);
      return;
    }
    [this.#settings, this.#touched] = [settings, true];
    // What cannot be done to the model as it stands, such as taking features away, takes a new run.
    this.runner.edit({ name, value }).then(
      () => canStep || this.runner.play(),
      (error) => error instanceof Ended || error instanceof Crash || this.#restart(settings),
    );
  }

  /** A run that was playing or had ended plays again. One that the reader paused stays paused. */
  #restart(settings: RunSettings): void {
    const ended = !this.runner.canStep;
    [this.#settings, this.#touched] = [settings, true];
    this.runner.open(afresh(settings));
    if (ended) this.runner.play();
  }

  #reset(): void {
    this.#refused = undefined;
    this.runner.pause();
    this.runner.open(afresh(this.#settings));
  }

  /** After a crash, carries on from where the run stood. */
  #recover(): void {
    this.runner.open(this.runner.place ?? afresh(this.#settings));
    this.runner.play();
  }

  #choose(change: Partial<Choices>): void {
    this.#choices = { ...this.#choices, ...change };
    this.requestUpdate();
  }

  async #report(work: Promise<string | undefined>): Promise<void> {
    [this.#news, this.#refused] = [savingText.working, undefined];
    this.requestUpdate();
    this.#news = await work.catch((error: Error) => {
      this.#refused = { message: error.message };
      return undefined;
    });
    this.requestUpdate();
  }

  override willUpdate(): void {
    // A run that cannot start leaves the old one in place, and the controls go back to it.
    const { trouble, snapshot, loading } = this.runner;
    if (trouble?.kind === "refusal" && snapshot && !loading) this.#settings = snapshot.settings;
  }

  override updated(): void {
    const { snapshot, place, checkpoint, loading } = this.runner;
    if (this.#touched && place && !loading) this.#host.moved(place, checkpoint);
    if (!snapshot?.width || !this.#shows("sketch")) return;
    const sketch = sketchOf(snapshot, this.#choices);
    if (sketch.join() === this.#sentSketch) return;
    this.#sentSketch = sketch.join();
    this.runner.show({ sketch });
  }

  #saving() {
    const { runner, renderRoot: root } = this;
    const { snapshot, place } = runner;
    if (!snapshot || !place) return nothing;
    return saving({
      runner,
      snapshot,
      root,
      news: this.#news,
      link: () => this.#host.link(place),
      openModel: (file) => this.#report(this.#host.openModel(file).then(() => undefined)),
      report: (work) => this.#report(work),
    });
  }

  #toolbar() {
    const { choices } = this.#preset;
    const controls = [...this.#preset.controls, "seed" as const];
    const moreControls = this.#preset.moreControls.filter((name) => !controls.includes(name));
    const change = (name: SettingName, value: Value) => this.#change(name, value);
    const input: ControlInput = {
      settings: this.#settings,
      choices,
      ownName: this.#own?.name,
      refused: this.#refused,
      change,
    };
    const setSpeed = (speed: number) => {
      this.runner.speed = speed;
      this.requestUpdate();
    };
    const drawerButton = (drawer: "more" | "saving", label: string) => {
      const toggle = () => {
        [this.#drawer, this.#news] = [this.#drawer === drawer ? undefined : drawer, undefined];
        this.requestUpdate();
      };
      return html`<button class="quiet" aria-expanded=${this.#drawer === drawer} @click=${toggle}>${label}</button>`;
    };
    const hasBits = this.#settings.model === "hamming";
    const touch = () => {
      this.#touched = true;
    };
    return html`
      <div class="toolbar">
        <div class="group" @click=${touch}>${transport({ runner: this.runner, hasBits, reset: () => this.#reset(), setSpeed })}</div>
        <div class="group">
          ${controls.map((name) => control(name, input))}
          <div class="drawers">${drawerButton("more", text.more)}${drawerButton("saving", savingText.button)}</div>
        </div>
      </div>
      ${this.#drawer === "more" ? html`<div class="more">${moreControls.map((name) => control(name, input, true))}</div>` : nothing}
      ${this.#drawer === "saving" ? this.#saving() : nothing}
    `;
  }

  #notices() {
    const { trouble, canStep } = this.runner;
    const isStuck = trouble?.kind === "stall" || trouble?.kind === "crash" || (trouble?.kind === "refusal" && !canStep);
    return html`
      ${this.#refused && html`<p class="notice" role="alert">${this.#refused.message}</p>`}
      ${
        trouble?.kind !== "study" && trouble
          ? html`<p class="notice" role="alert">
          ${troubleText[trouble.kind](trouble.detail)}
          ${isStuck ? html`<button @click=${() => this.#recover()}>${troubleText.restart}</button>` : nothing}
        </p>`
          : nothing
      }
    `;
  }

  #panels(snapshot: Snapshot) {
    const { loading, target, study, trouble } = this.runner;
    const selected = Math.min(this.#choices.selected, snapshot.data.rows - 1);
    const input: PanelInput = {
      snapshot,
      choices: { ...this.#choices, selected },
      choose: (change) => this.#choose(change),
      study,
      studyTrouble: trouble?.kind === "study" ? trouble.detail : undefined,
      pause: () => this.runner.pause(),
      beginStudy: (name, file) => this.runner.beginStudy(name, file),
      openFile: (file) => this.#restart({ ...this.#settings, file }),
    };
    const edits = snapshot.run.edits.filter(({ step }) => step <= snapshot.status.step);
    return html`
      ${target?.step ? html`<p class="news" role="status">${keepingText.replaying(target.step)}</p>` : nothing}
      ${edits.length > 0 ? html`<p class="news edits">${keepingText.edited(edits, snapshot.settings)}</p>` : nothing}
      <div class="panels" aria-busy=${loading}>
        ${this.#preset.panels.map((row) => html`<div class="row">${row.map((name) => panels[name](input))}</div>`)}
      </div>
      <p class="status">
        <span class="progress">${text.progress(snapshot.status)}</span>
        <span class="backend">${snapshot.backend ?? text.cpuOnly}</span>
      </p>
    `;
  }

  override render() {
    const { snapshot, trouble } = this.runner;
    const placeholder = html`<p class="placeholder">${trouble ? nothing : text.loading}</p>`;
    return html`${this.#toolbar()} ${this.#notices()} ${snapshot ? this.#panels(snapshot) : placeholder}`;
  }
}

customElements.define("hb-player", Player);
