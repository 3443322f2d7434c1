// The Embed dialog: a preview, the choices of how it looks, and the ways to take it away.
import { html, LitElement, unsafeCSS } from "lit";
import type { DemoName } from "../demos/demos.ts";
import { prefersStillness } from "../draw/preferences.ts";
import { Box } from "../embed/box.ts";
import { type Look, presetOf, usualLook } from "../embed/options.ts";
import type { Player } from "../player/player.ts";
import { atStep, type Opening } from "../protocol/run.ts";
import controlStyles from "../styles/controls.css?inline";
import dialogStyles from "../styles/dialog.css?inline";
import { Ways } from "./formats.ts";
import { lookForm } from "./options-form.ts";
import { dialogText as text } from "./text.ts";

class EmbedDialog extends LitElement {
  static override styles = [controlStyles, dialogStyles].map(unsafeCSS);

  readonly #player: Player;
  readonly #place: Opening;
  readonly #ways: Ways;
  #look: Look;
  #preview: Box | undefined;

  constructor(player: Player, place: Opening, look: Look) {
    super();
    [this.#player, this.#place, this.#look, this.#ways] = [player, place, look, new Ways(place)];
    this.#change({});
  }

  #change(change: Partial<Look>): void {
    this.#look = this.#ways.look = { ...this.#look, ...change };
    const { start, autoplay, theme } = this.#look;
    this.#preview = new Box(presetOf(this.#look), theme);
    const { player } = this.#preview;
    player.open(atStep(this.#place, start), { touched: true, autoplay: false });
    if (autoplay && !prefersStillness()) player.pair.play();
    this.requestUpdate();
  }

  override firstUpdated(): void {
    this.renderRoot.querySelector("dialog")?.showModal();
  }

  override render() {
    const form = lookForm({
      look: this.#look,
      settings: this.#player.steering.settings,
      step: this.#place.step,
      applies: (name) => this.#player.canShow(name),
      change: (change) => this.#change(change),
    });
    return html`<dialog aria-labelledby="title" @close=${() => this.remove()}>
      <form method="dialog"><h2 id="title">${text.title}</h2><a href="lecture.html" target="_blank">${text.example}</a><button>${text.close}</button></form>
      <div class="columns">
        ${form}
        <div class="result"><div class="preview" role="group" aria-label=${text.preview}>${this.#preview}</div>${this.#ways}</div>
      </div>
    </dialog>`;
  }
}

customElements.define("hb-embed-dialog", EmbedDialog);

/** A run that the lecturer has paused on the way starts there. Any other plays from its beginning. */
export async function openEmbedDialog(demo: DemoName, player: Player): Promise<void> {
  const { pair, runner } = player;
  const isPoised = !pair.playing && pair.canStep && pair.step > 0;
  pair.pause();
  const place = await runner.ask((worker) => worker.save());
  const start = isPoised ? place.step : 0;
  const look = { ...usualLook(demo), speed: pair.speed, start, poster: place.step, autoplay: !isPoised };
  if (!player.isConnected || document.querySelector("hb-embed-dialog")) return;
  player.after(new EmbedDialog(player, place, look));
}
