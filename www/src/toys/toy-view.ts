// A toy on the page: its picture, and the few controls that were asked for.
import { html, LitElement, nothing, unsafeCSS } from "lit";
import { live } from "lit/directives/live.js";
import controlStyles from "../styles/controls.css?inline";
import toyStyles from "../styles/toys/index.css?inline";
import { signedNumber } from "../util/format.ts";
import type { ToySetting } from "./toy.ts";
import { holdWorker, type ToyState } from "./toy-state.ts";
import { viewOf } from "./views/index.ts";

const text = {
  play: "Play",
  pause: "Pause",
  step: "Step",
  reset: "Reset",
  restart: "Restart",
  loading: "Working it out…",
};
/** A whole number with no more values than this gets a button for each. */
const FEW = 3;

export class ToyView extends LitElement {
  static override styles = [controlStyles, toyStyles].map(unsafeCSS);

  readonly state: ToyState;
  readonly #controls: readonly string[];
  readonly #redraw = () => this.requestUpdate();
  #release = () => {};

  constructor(state: ToyState, controls = state.toy.controls) {
    super();
    this.state = state;
    this.#controls = controls;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.lang = "en";
    this.dir = "ltr";
    this.#release = holdWorker();
    this.state.addEventListener("change", this.#redraw);
    this.state.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.state.removeEventListener("change", this.#redraw);
    this.state.pause();
    this.#release();
  }

  #setting(name: string, setting: ToySetting) {
    const { state } = this;
    const value = state.settings[name];
    const buttons = (options: [string | number, string][]) =>
      html`<div class="control" role="group" aria-label=${setting.label}><span class="label">${setting.label}</span><div class="buttons">
        ${options.map(([option, label]) => html`<button aria-pressed=${option === value} @click=${() => state.set({ [name]: option })}>${label}</button>`)}
      </div></div>`;
    if (setting.type === "choice") return buttons(Object.entries(setting.options));
    if (setting.type !== "number") return nothing;
    const { min, max, step } = setting;
    if (step === 1 && max - min < FEW)
      return buttons(Array.from({ length: max - min + 1 }, (_, index) => [min + index, String(min + index)]));
    return html`<div class="control">
      <label for="toy-${name}" data-part=${name}>${setting.label} <span>${signedNumber(Number(value), step === 1 ? 0 : 2)}</span></label>
      <input id="toy-${name}" type="range" min=${min} max=${max} step=${step} .value=${live(String(value))} @input=${(event: Event) => state.set({ [name]: (event.target as HTMLInputElement).valueAsNumber })} />
    </div>`;
  }

  #button(name: string) {
    const { state } = this;
    const action = state.toy.actions?.[name];
    const paused = (act: () => unknown) => () => {
      state.pause();
      act();
    };
    if (action) return html`<button @click=${paused(() => state.act(action.change))}>${action.label}</button>`;
    if (name === "reset") return html`<button @click=${() => state.reset()}>${text.reset}</button>`;
    if (name === "step")
      return html`<button aria-disabled=${!state.canStep} @click=${paused(() => state.step())}>${text.step}</button>`;
    return html`<button class="play" aria-disabled=${!state.canStep} @click=${() => (state.playing ? state.pause() : state.play())}>${state.playing ? text.pause : text.play}</button>`;
  }

  override render() {
    const { state } = this;
    const { toy, solved, problem } = state;
    const buttons = this.#controls.filter((name) => !(name in toy.settings));
    return html`
      ${problem && html`<p class="notice" role="alert">${problem} <button @click=${() => (solved ? state.open({ ...solved.settings }) : state.refresh())}>${text.restart}</button></p>`}
      <div class="toy ${state.name}" role="group" aria-label=${toy.title}>
        ${solved ? viewOf(state.name)({ ...solved, set: (change) => state.set(change) }) : problem ? nothing : html`<p class="waiting">${text.loading}</p>`}
      </div>
      ${
        this.#controls.length > 0
          ? html`<div class="toy-controls">
        ${buttons.length > 0 ? html`<div class="buttons">${buttons.map((name) => this.#button(name))}</div>` : nothing}
        ${this.#controls.map((name) => toy.settings[name] && this.#setting(name, toy.settings[name]))}
      </div>`
          : nothing
      }`;
  }

  /** Lights whatever in the picture stands for the symbol that the reader is pointing at. */
  override updated(): void {
    const { lit } = this.state;
    for (const part of this.renderRoot.querySelectorAll("[data-part]"))
      part.toggleAttribute(
        "data-lit",
        lit !== undefined && (part.getAttribute("data-part") ?? "").split(" ").includes(lit),
      );
  }
}

customElements.define("hb-toy", ToyView);
