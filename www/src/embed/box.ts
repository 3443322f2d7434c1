// A player that fills a box of any size, in a theme of its own.
import { html, LitElement, nothing, unsafeCSS } from "lit";
import { REDRAW } from "../draw/canvas-view.ts";
import { prefersDark, themeToShow } from "../draw/preferences.ts";
import { dataCredits } from "../panels/data-text.ts";
import { Player } from "../player/player.ts";
import type { Preset } from "../player/preset.ts";
import type { Theme } from "../storage/records.ts";
import boxStyles from "../styles/box.css?inline";
import themeStyles from "../styles/themes.css?inline";

/**
 * The bounds of the search for a font size. It is at least `least` pixels, and at most the width of the box divided by
 * `upright` or by `wide`, according to the box's shape. The search halves the interval `halvings` times.
 */
const FONT_SIZE = { least: 2, upright: 22, wide: 58, halvings: 8 };

export class PlayerBox extends LitElement {
  static override styles = [themeStyles, boxStyles].map(unsafeCSS);

  readonly player: Player;
  readonly #theme: Theme;
  readonly #resizes = new ResizeObserver(() => this.fit());
  readonly #refresh = () => {
    this.requestUpdate();
    this.performUpdate();
    this.fit();
  };
  #listening = new AbortController();
  #printing = false;
  #layout = "";
  #credit: string | undefined;

  constructor(preset: Preset, theme: Theme, changed: () => void = () => {}) {
    super();
    this.#theme = theme;
    this.player = new Player(preset, {
      changed: () => {
        this.#follow(preset);
        changed();
      },
    });
    this.player.toggleAttribute("boxed");
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const print = ({ type }: Event) => {
      this.#printing = type === "beforeprint";
      this.#refresh();
    };
    prefersDark.addEventListener("change", this.#refresh, { signal });
    for (const type of ["beforeprint", "afterprint"]) addEventListener(type, print, { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#listening.abort();
  }

  get #overflows(): boolean {
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = this.player;
    return scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1;
  }

  /**
   * Fits the font again only if panels or controls have come or gone, or if the content overflows. Otherwise the size
   * would flicker as captions grow and shrink.
   */
  #follow({ panels }: Preset): void {
    const { controller, renderRoot } = this.player;
    const { dataset, file } = controller.settings;
    this.#credit = file || panels.flat().includes("origin") ? undefined : dataCredits[dataset];
    const layout = `${renderRoot.querySelectorAll(".panel, .control, .notice, .edits, hb-inspector").length} ${this.#credit}`;
    if (layout !== this.#layout || this.#overflows) this.#refresh();
    this.#layout = layout;
  }

  /** Finds the largest font size at which everything fits, by bisection. */
  fit(): void {
    const sheet = this.renderRoot?.querySelector<HTMLElement>(".sheet");
    if (!sheet || this.clientWidth === 0) return;
    let fits = FONT_SIZE.least;
    let tooLarge = this.clientWidth / (this.clientWidth > this.clientHeight ? FONT_SIZE.wide : FONT_SIZE.upright);
    for (let halving = 0; halving < FONT_SIZE.halvings; halving++) {
      const size = Math.sqrt(fits * tooLarge);
      sheet.style.fontSize = `${size}px`;
      [fits, tooLarge] = this.#overflows ? [fits, size] : [size, tooLarge];
    }
    sheet.style.fontSize = `${fits}px`;
    for (const view of this.player.renderRoot?.querySelectorAll(".canvas-view") ?? [])
      view.dispatchEvent(new Event(REDRAW));
  }

  override render() {
    const requested = themeToShow(this.#theme);
    return html`<div class="sheet" lang="en" data-theme=${this.#printing && requested === "dark" ? "light" : requested}>
      ${this.player} ${this.#credit ? html`<small>${this.#credit}</small>` : nothing}
    </div>`;
  }
}

customElements.define("hb-box", PlayerBox);
