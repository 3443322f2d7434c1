// The player: a transport bar, controls and panels around a run, or around two that are compared.
import katexStyles from "katex/dist/katex.min.css?inline";
import { html, LitElement, nothing, unsafeCSS } from "lit";
import { sketchOf } from "../panels/denoising.ts";
import { type PanelName, panels } from "../panels/index.ts";
import { type Choices, type PanelInput, variableOf } from "../panels/panel.ts";
import { Pair } from "../run/pair.ts";
import type { Opening } from "../run/run.ts";
import type { Runner } from "../run/runner.ts";
import { isOfData, rivalOf, type SettingName, settingOf } from "../run/settings.ts";
import type { View } from "../run/snapshot.ts";
import { startWorker } from "../run/workers.ts";
import controlStyles from "../styles/controls.css?inline";
import labStyles from "../styles/lab.css?inline";
import panelStyles from "../styles/panels.css?inline";
import { keepingText, savingText } from "../text/keeping.ts";
import { playerText as text, troubleText } from "../text/player.ts";
import { control } from "./controls.ts";
import type { Preset } from "./preset.ts";
import { saving } from "./saving.ts";
import { type Side, Steering } from "./steering.ts";
import { SLOW_MOTION, timeline, transport } from "./transport.ts";

/** What the page around a player does for it. */
export interface Host {
  /** Called whenever anything may have changed. */
  changed(player: Player): void;
  /** Without these, there is no Save drawer. */
  saving?: { link(place: Opening): string; openModel(file: File): Promise<void> };
  chooseOwnData?(): void;
}

const COMPARED: PanelName[][] = [["flow"], ["errorCurve", "objectiveCurve", "likelihoodByEpoch"]];

export class Player extends LitElement {
  static override styles = [katexStyles, controlStyles, panelStyles, labStyles].map(unsafeCSS);

  readonly pair: Pair;
  readonly steering: Steering;
  readonly #preset: Preset;
  readonly #host: Host;
  #choices: Choices;
  #drawer: "more" | "saving" | undefined;
  #news: string | undefined;
  #sentView = "";

  constructor(preset: Preset, host: Host) {
    super();
    [this.#preset, this.#host] = [preset, host];
    this.pair = new Pair(startWorker[preset.light ? "light" : "full"], () => this.requestUpdate());
    this.pair.speed = preset.speed;
    this.steering = new Steering(this.pair, preset);
    this.#choices = { selected: 5, tool: "erase", feature: 0, layer: 0, ...preset.chosen };
  }

  get runner(): Runner {
    return this.pair.first;
  }

  /** The picked row, among those shown. */
  get picked(): number {
    return Math.min(this.#choices.selected, (this.runner.snapshot?.data.rows ?? 1) - 1);
  }

  /** Goes to a place in a run. From its start, it plays. */
  open(opening: Opening, { touched, autoplay = true }: { touched: boolean; autoplay?: boolean }): void {
    this.steering.open(opening, touched);
    const atStart = opening.step + opening.bits === 0 && !opening.saved;
    if (atStart && autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.pair.play();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.pair.stop();
  }

  #choose(change: Partial<Choices>): void {
    this.#choices = { ...this.#choices, ...change };
    this.requestUpdate();
  }

  async #report(work: Promise<string | undefined>): Promise<void> {
    [this.#news, this.steering.refused] = [savingText.working, undefined];
    this.requestUpdate();
    this.#news = await work.catch((error: Error) => {
      this.steering.refused = { message: error.message };
      return undefined;
    });
    this.requestUpdate();
  }

  override willUpdate(): void {
    this.steering.follow();
    if (this.#choices.inspected) import("../panels/inspector.ts");
  }

  override updated(): void {
    this.#host.changed(this);
    const [{ snapshot }, shown] = [this.runner, this.#preset.panels.flat()];
    const view: View = {
      generated: shown.includes("generated"),
      sketch: snapshot?.width && shown.includes("sketch") ? sketchOf(snapshot, this.#choices) : undefined,
      variable: snapshot && variableOf(snapshot, this.#choices),
      followsPhase: this.pair.speed <= SLOW_MOTION,
    };
    const sent = JSON.stringify({ ...view, sketch: view.sketch?.join() });
    if (sent !== this.#sentView) this.pair.show(view);
    this.#sentView = sent;
  }

  #controls(names: readonly SettingName[], side: Side = "first", withHelp = false) {
    const { steering } = this;
    const settings = (side === "second" && rivalOf(steering.settings)) || steering.settings;
    const change = (name: SettingName, value: Parameters<Steering["change"]>[2]) => {
      if (value === "own" && !steering.own) this.#host.chooseOwnData?.();
      else steering.change(side, name, value);
      this.requestUpdate();
    };
    const refused = steering.refused?.side === side ? steering.refused : undefined;
    const input = { settings, choices: this.#preset.choices, ownName: steering.own?.name, refused, change };
    return names.map((name) => control(name, { ...input, prefix: side === "second" ? "versus-" : "" }, withHelp));
  }

  get #shownControls(): SettingName[] {
    return this.#preset.still ? [...this.#preset.controls] : [...this.#preset.controls, "seed"];
  }

  #saving() {
    const [{ runner, renderRoot: root }, { place }, host] = [this, this.pair, this.#host.saving];
    if (!runner.snapshot || !place || !host) return nothing;
    return saving({
      runner,
      snapshot: runner.snapshot,
      root,
      news: this.#news,
      link: () => host.link(place),
      openModel: (file) => this.#report(host.openModel(file).then(() => undefined)),
      report: (work) => this.#report(work),
    });
  }

  #instruments() {
    const { settings } = this.steering;
    const size = settings.model === "hamming" ? "codes" : "features";
    const smaller = { [size]: Math.ceil(settingOf(settings, size) / 2) };
    const compare = () =>
      this.steering.restart({
        ...settings,
        versus: settings.versus ? undefined : (this.#preset.settings.versus ?? smaller),
      });
    const inspect = () => this.#choose({ inspected: this.#choices.inspected ? undefined : "cell" });
    return html`<div class="instruments">
      ${timeline(this.pair)}
      <button aria-pressed=${Boolean(this.#choices.inspected)} @click=${inspect}>${text.inspect}</button>
      <button aria-pressed=${Boolean(settings.versus)} @click=${compare}>${text.compare}</button>
    </div>`;
  }

  #toolbar() {
    const { pair, steering } = this;
    const { versus, model } = steering.settings;
    const shown = this.#shownControls.filter((name) => !versus || isOfData(name));
    const more = this.#preset.moreControls.filter((name) => !this.#shownControls.includes(name));
    const setSpeed = (speed: number) => {
      pair.speed = speed;
      this.requestUpdate();
    };
    const drawerButton = (drawer: "more" | "saving", label: string) => {
      const toggle = () => {
        [this.#drawer, this.#news] = [this.#drawer === drawer ? undefined : drawer, undefined];
        this.requestUpdate();
      };
      return html`<button class="quiet" aria-expanded=${this.#drawer === drawer} @click=${toggle}>${label}</button>`;
    };
    const touch = () => {
      steering.touched = true;
    };
    const ofSecond = () =>
      html`<h3>${text.sides.second}</h3>${this.#controls(
        more.filter((name) => !isOfData(name)),
        "second",
        true,
      )}`;
    return html`
      <div class="toolbar">
        ${this.#preset.still ? nothing : html`<div class="group" @click=${touch}>${transport({ pair, hasBits: model === "hamming" && !versus, reset: () => steering.reset(), setSpeed })}</div>`}
        <div class="group">
          ${this.#controls(shown)}
          <div class="drawers">${more.length > 0 ? drawerButton("more", text.more) : nothing}${this.#host.saving ? drawerButton("saving", savingText.button) : nothing}</div>
        </div>
      </div>
      ${this.#drawer === "more" ? html`<div class="more">${this.#controls(more, "first", true)}${versus ? ofSecond() : nothing}</div>` : nothing}
      ${this.#drawer === "saving" ? this.#saving() : nothing}
      ${this.#preset.instruments ? html`<div @input=${touch}>${this.#instruments()}</div>` : nothing}
    `;
  }

  #notices() {
    const [{ trouble, canStep }, { refused }] = [this.pair, this.steering];
    const isStuck = trouble?.kind === "stall" || trouble?.kind === "crash" || !canStep;
    const restart = html`<button @click=${() => this.steering.recover()}>${troubleText.restart}</button>`;
    return html`
      ${refused && html`<p class="notice" role="alert">${refused.message}</p>`}
      ${trouble && trouble.kind !== "study" ? html`<p class="notice" role="alert">${troubleText[trouble.kind](trouble.detail)} ${isStuck ? restart : nothing}</p>` : nothing}
    `;
  }

  #panels(runner: Runner, rows: Preset["panels"]) {
    const { snapshot, loading, target, study, trouble } = runner;
    if (!snapshot) return html`<p class="placeholder">${trouble ? nothing : text.loading}</p>`;
    const input: PanelInput = {
      snapshot,
      choices: { ...this.#choices, selected: Math.min(this.#choices.selected, snapshot.data.rows - 1) },
      choose: (change) => this.#choose(change),
      study,
      studyTrouble: trouble?.kind === "study" ? trouble.detail : undefined,
      pause: () => this.pair.pause(),
      slowDown: () => {
        this.pair.speed = SLOW_MOTION;
        this.pair.play();
      },
      beginStudy: (name, file) => runner.beginStudy(name, file),
      openFile: (file) => this.steering.restart({ ...this.steering.settings, file }),
    };
    const edits = snapshot.run.edits.filter(({ step }) => step <= snapshot.status.step);
    const inspector =
      this.#choices.inspected &&
      runner === this.runner &&
      html`<hb-inspector class="row" .input=${input}></hb-inspector>`;
    const inspectorPlace = Math.max(
      rows.findIndex((row) => row.includes("flow")),
      0,
    );
    return html`
      ${edits.length > 0 ? html`<p class="news edits">${keepingText.edited(edits, snapshot.settings)}</p>` : nothing}
      <div class="panels" aria-busy=${loading}>
        ${rows.map((row, index) => html`<div class="row">${row.map((name) => panels[name](input))}</div>${(index === inspectorPlace && inspector) || nothing}`)}
        ${target?.step ? html`<p class="replaying">${keepingText.replaying(target.step)}</p>` : nothing}
      </div>
      <p class="status" ?hidden=${this.#preset.still}>
        <span class="progress">${text.progress(snapshot.status)}</span>
        <span class="backend">${snapshot.backend ?? text.cpuOnly}</span>
      </p>
    `;
  }

  #side(side: Side, runner: Runner) {
    return html`<div class="side ${side}" role="group" aria-label=${text.sides[side]}>
      <div class="group"><h3>${text.sides[side]}</h3>${this.#controls(
        this.#shownControls.filter((name) => !isOfData(name)),
        side,
      )}</div>
      ${this.#panels(runner, this.#preset.compared ?? COMPARED)}
    </div>`;
  }

  override render() {
    const { first, second } = this.pair;
    const body = second
      ? html`<div class="sides">${this.#side("first", first)}${this.#side("second", second)}</div>`
      : this.#panels(first, this.#preset.panels);
    return html`${this.#toolbar()} ${this.#notices()} ${body}`;
  }
}

customElements.define("hb-player", Player);
