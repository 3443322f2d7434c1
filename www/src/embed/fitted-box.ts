// Something that fills a box of any size, in a theme of its own, at the largest type at which it fits.
import { html, LitElement, unsafeCSS } from "lit";
import { REDRAW } from "../draw/canvas-view.ts";
import { prefersDark, themeToShow } from "../draw/preferences.ts";
import type { Theme } from "../storage/records.ts";
import boxStyles from "../styles/box.css?inline";
import themeStyles from "../styles/themes.css?inline";

/** The search for a font size starts at `least` pixels, and halves its interval `halvings` times. */
const FONT_SIZE = { least: 2, halvings: 8 };
/** A box that is taller than it is wide is at least this many ems across. */
const UPRIGHT_EMS = 22;

export abstract class FittedBox extends LitElement {
  static override styles = [themeStyles, boxStyles].map(unsafeCSS);

  protected abstract readonly content: LitElement;
  /** A wide box is at least this many ems across. */
  protected abstract readonly wideEms: number;
  readonly #theme: Theme;
  readonly #resizes = new ResizeObserver(() => this.fit());
  #listening = new AbortController();
  #printing = false;

  constructor(theme: Theme) {
    super();
    this.#theme = theme;
  }

  protected readonly refresh = () => {
    this.requestUpdate();
    this.performUpdate();
    this.fit();
  };

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const print = ({ type }: Event) => {
      this.#printing = type === "beforeprint";
      this.refresh();
    };
    prefersDark.addEventListener("change", this.refresh, { signal });
    for (const type of ["beforeprint", "afterprint"]) addEventListener(type, print, { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#listening.abort();
  }

  protected get overflows(): boolean {
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = this.content;
    return scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1;
  }

  /** Finds the largest font size at which everything fits, by bisection. */
  fit(): void {
    const sheet = this.renderRoot?.querySelector<HTMLElement>(".sheet");
    if (!sheet || this.clientWidth === 0) return;
    let fits = FONT_SIZE.least;
    let tooLarge = this.clientWidth / (this.clientWidth > this.clientHeight ? this.wideEms : UPRIGHT_EMS);
    for (let halving = 0; halving < FONT_SIZE.halvings; halving++) {
      const size = Math.sqrt(fits * tooLarge);
      sheet.style.fontSize = `${size}px`;
      [fits, tooLarge] = this.overflows ? [fits, size] : [size, tooLarge];
    }
    sheet.style.fontSize = `${fits}px`;
    for (const view of this.content.renderRoot?.querySelectorAll(".canvas-view") ?? [])
      view.dispatchEvent(new Event(REDRAW));
  }

  /** A line to put beneath the content. */
  protected footnote(): string | undefined {
    return undefined;
  }

  override render() {
    const [requested, footnote] = [themeToShow(this.#theme), this.footnote()];
    return html`<div class="sheet" lang="en" data-theme=${this.#printing && requested === "dark" ? "light" : requested}>
      ${this.content} ${footnote && html`<small>${footnote}</small>`}
    </div>`;
  }
}
