// The Embed dialog for one of the course's small figures. The embed starts as the preview has been left.
import { html, LitElement, unsafeCSS } from "lit";
import { ToyBox } from "../embed/toy-box.ts";
import { LINK_VERSION } from "../protocol/link.ts";
import type { Theme } from "../storage/records.ts";
import controlStyles from "../styles/controls.css?inline";
import dialogStyles from "../styles/dialog.css?inline";
import { controlNames } from "../toys/toy.ts";
import { ToyState } from "../toys/toy-state.ts";
import { capitalised } from "../util/format.ts";
import { dialogFrame } from "./dialog-frame.ts";
import { type Shared, ShareFormats } from "./formats.ts";
import { checkbox, themeField } from "./options-form.ts";
import { packedPage } from "./packed-page.ts";
import { frameAddress } from "./snippets.ts";
import { optionsText as text } from "./text.ts";

class ToyDialog extends LitElement {
  static override styles = [controlStyles, dialogStyles].map(unsafeCSS);

  readonly #state: ToyState;
  readonly #formats: ShareFormats;
  #controls: readonly string[];
  #theme: Theme = "auto";
  #preview: ToyBox;

  constructor({ name, settings }: ToyState, controls: readonly string[]) {
    super();
    this.#state = new ToyState(name, settings);
    this.#controls = controls;
    this.#preview = new ToyBox(this.#state, controls, this.#theme);
    this.#formats = new ShareFormats(this.#shared());
    this.#state.addEventListener("change", () => this.requestUpdate());
  }

  /** Even settings at their defaults are written out, so that a later change of a default does not alter the embed. */
  #shared(): Shared {
    const { name, settings } = this.#state;
    const set = Object.entries(settings)
      .map(([name, value]) => `${name}=${value}`)
      .join(" ");
    const query = new URLSearchParams({
      v: LINK_VERSION,
      figure: name,
      set,
      controls: String(this.#controls),
      theme: this.#theme,
    });
    return {
      name,
      query,
      address: frameAddress(query),
      oneFile: () => packedPage({ script: "hidden-bits.js", core: "full.wasm", pack: { query: String(query) } }),
    };
  }

  #change(controls: readonly string[], theme: Theme): void {
    [this.#controls, this.#theme, this.#preview] = [controls, theme, new ToyBox(this.#state, controls, theme)];
    this.requestUpdate();
  }

  override willUpdate(): void {
    this.#formats.shared = this.#shared();
  }

  override firstUpdated(): void {
    this.renderRoot.querySelector("dialog")?.showModal();
  }

  override render() {
    const [{ toy }, chosen] = [this.#state, this.#controls];
    const tick = (name: string) =>
      checkbox(
        toy.settings[name]?.label ?? toy.actions?.[name]?.label ?? capitalised(name),
        chosen.includes(name),
        () =>
          this.#change(
            controlNames(toy).filter((other) => chosen.includes(other) !== (other === name)),
            this.#theme,
          ),
      );
    const form = html`<div class="look">
      <fieldset><legend>${text.controlsTitle}</legend><div class="ticks">${controlNames(toy).map(tick)}</div></fieldset>
      <div class="fields">${themeField(this.#theme, (theme) => this.#change(chosen, theme))}</div>
      <p>${text.startsAsLeft}</p>
    </div>`;
    return dialogFrame(form, this.#preview, this.#formats, () => this.remove());
  }
}

customElements.define("hb-toy-dialog", ToyDialog);

export function openToyDialog(state: ToyState, controls: readonly string[]): void {
  state.pause();
  if (document.querySelector("hb-toy-dialog")) return;
  const dialog = document.body.appendChild(new ToyDialog(state, controls));
  addEventListener("popstate", () => dialog.remove(), { once: true });
}
