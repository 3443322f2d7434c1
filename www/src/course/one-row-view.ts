// One picture under fixed codes: its hidden bits are set by hand, or sampled beside their exact posterior.
import type { OneRowSettings } from "hidden-bits";
import { html, LitElement, nothing, unsafeCSS } from "lit";
import { live } from "lit/directives/live.js";
import { chances } from "../draw/colours.ts";
import { colourKey, frame } from "../draw/panel.ts";
import { gallery } from "../draw/rows.ts";
import type { OneRowSetup, OneRowState } from "../lessons/lesson.ts";
import { optionLabel } from "../models/controls.ts";
import { transportText, troubleText } from "../player/text.ts";
import type { OneRowAnswer, WorkerApi } from "../protocol/worker-api.ts";
import { WorkerConnection } from "../protocol/worker-connection.ts";
import { startWorker } from "../run/start-worker.ts";
import controlStyles from "../styles/controls.css?inline";
import oneRowStyles from "../styles/one-row.css?inline";
import panelStyles from "../styles/panels.css?inline";
import { oneRowText as text } from "./text.ts";

const MAX_SWEEPS = 100_000;
/** The experiments that the lessons ask the reader to predict: so many sweeps if sampling, and otherwise this λ. */
const EXPERIMENT = { sweeps: 2000, lambda: 5 };

export class OneRowView extends LitElement {
  static override styles = [controlStyles, panelStyles, oneRowStyles].map(unsafeCSS);

  readonly #setup: OneRowSetup;
  readonly #changed: () => void;
  readonly #connection = new WorkerConnection<WorkerApi>(startWorker.full(), (crash) => this.#fail(crash));
  #settings: OneRowState["settings"];
  #answer: (OneRowAnswer & { settings: OneRowState["settings"] }) | undefined;
  #problem: string | undefined;

  constructor(setup: OneRowSetup, changed: () => void) {
    super();
    this.#setup = setup;
    this.#changed = changed;
    this.#settings = { lambda: setup.lambda, draws: 0, start: 0, sampler: "gibbs" };
    this.#set({});
  }

  /** What the figure shows. It is undefined while the worker has yet to answer the latest change. */
  get state(): OneRowState | undefined {
    return this.#answer?.settings === this.#settings ? this.#answer : undefined;
  }

  experiment(): void {
    const { sampled, bars, lambda } = this.#setup;
    this.#set(sampled ? { lambda, draws: bars * EXPERIMENT.sweeps } : { start: 0, lambda: EXPERIMENT.lambda });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection.end();
  }

  #fail(error: Error): void {
    this.#problem = troubleText.crash(error.message);
    this.requestUpdate();
  }

  async #set(change: Partial<OneRowSettings>): Promise<void> {
    const settings = { ...this.#settings, ...change };
    this.#settings = settings;
    try {
      this.#answer = { ...(await this.#connection.call((worker) => worker.oneRow(this.#setup, settings))), settings };
    } catch (error) {
      this.#fail(error as Error);
    }
    this.requestUpdate();
    this.#changed();
  }

  #toolbar() {
    const { sampled, bars } = this.#setup;
    const { lambda, draws, sampler } = this.#settings;
    const draw = (label: string, more: number) =>
      html`<button ?disabled=${draws + more > bars * MAX_SWEEPS} @click=${() => this.#set({ draws: this.#settings.draws + more })}>${label}</button>`;
    const option = (name: string) =>
      html`<option value=${name} .selected=${name === sampler}>${optionLabel(name)}</option>`;
    const onSampler = (event: Event) =>
      this.#set({ sampler: (event.target as HTMLSelectElement).value as OneRowSettings["sampler"] });
    const sampling = html`<div class="buttons">
        ${draw(transportText.bits.label, 1)} ${[1, 100, 5000].map((sweeps) => draw(text.sweeps(sweeps), sweeps * bars))}
        <button @click=${() => this.#set({ draws: 0 })}>${transportText.reset}</button>
      </div>
      <div class="control"><label for="sampler">${text.sampler}</label><select id="sampler" @change=${onSampler}>${["gibbs", "metropolised"].map(option)}</select></div>`;
    return html`<div class="toolbar">
      ${sampled ? sampling : nothing}
      <div class="control">
        <label for="lambda">λ <span>${lambda.toFixed(2)}</span></label>
        <input id="lambda" type="range" min="0" max=${sampled ? 1 : EXPERIMENT.lambda} step="0.05" .value=${live(String(lambda))}
          @input=${(event: Event) => this.#set({ lambda: (event.target as HTMLInputElement).valueAsNumber })} />
      </div>
    </div>`;
  }

  #histogram({ posterior, visits, state, totalVariation, flips, settings }: OneRowState) {
    const { bars } = this.#setup;
    const tallest = Math.max(...posterior, ...visits);
    const bar = (kind: string, share: number) =>
      html`<td><i class=${kind} style="width: calc((100% - 3.6em) * ${share / tallest})"></i>${share.toFixed(3)}</td>`;
    const row = (exact: number, at: number) => html`<tr class=${at === state ? "now" : ""}>
      <th scope="row">${Array.from({ length: bars }, (_, bit) => (at >> bit) & 1).join(" ")}</th>${bar("exact", exact)}${bar("visited", visits[at] ?? 0)}
    </tr>`;
    return frame(
      {
        name: "histogram",
        title: text.histogram,
        aside: html`<span class="tally">${text.progress(Math.floor(settings.draws / bars), flips, totalVariation)}</span>`,
      },
      html`<table><thead><tr>${text.headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead><tbody>${posterior.map(row)}</tbody></table>`,
    );
  }

  override render() {
    const answer = this.#answer;
    const { sampled, bars } = this.#setup;
    if (this.#problem) return html`<p class="notice" role="alert">${this.#problem}</p>`;
    if (!answer) return nothing;
    const { picture, codes, width, state, bit } = answer;
    const view = (description: string, values: Float32Array, more = {}) =>
      gallery({
        description,
        pictures: { values, rows: values.length / picture.length, columns: picture.length },
        width,
        colours: chances,
        ...more,
      });
    const isOn = (code: number) => ((state >> code) & 1) === 1;
    const toggle = (code: number) => sampled || this.#set({ start: (this.#settings.start ?? 0) ^ (1 << code) });
    const switches = Array.from(
      { length: bars },
      (_, code) =>
        html`<button aria-pressed=${isOn(code)} aria-label=${text.bit(code)} ?disabled=${sampled} @click=${() => toggle(code)}><small>${code + 1}</small></button>`,
    );
    return html`${this.#toolbar()}
      <div class="one-row">
        ${frame({ name: "data", ...text.data }, view(text.data.caption, picture))}
        ${frame(
          { name: "features", title: text.codes, caption: sampled ? text.draw(bit) : text.toggle },
          html`${view(text.codes, codes, { outlined: isOn, label: (code: number) => String(code + 1), onPick: toggle })}
            <div class="switches" role="group" aria-label=${text.bits}>${switches}</div>`,
        )}
        ${frame(
          {
            name: "reconstruction",
            title: text.reconstruction,
            aside: colourKey(chances),
            caption: text.score(answer, picture.length),
          },
          view(text.reconstruction, Float32Array.from(answer.chances)),
        )}
        ${sampled ? this.#histogram(answer) : nothing}
      </div>`;
  }
}

customElements.define("hb-one-row", OneRowView);
