// A player that fills a box.
import { creditOf } from "../panels/data-text.ts";
import { Player } from "../player/player.ts";
import type { Preset } from "../player/preset.ts";
import type { Theme } from "../storage/records.ts";
import { FittedBox } from "./fitted-box.ts";

export class PlayerBox extends FittedBox {
  readonly player: Player;
  protected readonly content: Player;
  protected readonly wideEms = 58;
  /** Some content, such as the inspector, draws itself after the player has. */
  readonly #growth = new ResizeObserver(() => requestAnimationFrame(() => this.overflows && this.fit()));
  #layout = "";
  #credit: string | undefined;

  constructor(preset: Preset, theme: Theme, changed: () => void = () => {}) {
    super(theme);
    this.player = this.content = new Player(preset, {
      changed: () => {
        this.#follow(preset);
        changed();
      },
    });
    this.player.toggleAttribute("boxed");
  }

  /**
   * Fits the font again only if panels or controls have come or gone, or if the content overflows. Otherwise the size
   * would flicker as captions grow and shrink.
   */
  #follow({ panels }: Preset): void {
    const { controller, renderRoot } = this.player;
    const { dataset, file } = controller.settings;
    this.#credit = panels.flat().includes("origin") ? undefined : creditOf({ file, dataset });
    const layout = `${renderRoot.querySelectorAll(".panel, .control, .notice, .edits, hb-inspector").length} ${this.#credit}`;
    if (layout !== this.#layout || this.overflows) this.refresh();
    if (layout !== this.#layout) this.#growth.disconnect();
    for (const panels of renderRoot.querySelectorAll(".panels")) this.#growth.observe(panels);
    this.#layout = layout;
  }

  protected override footnote(): string | undefined {
    return this.#credit;
  }
}

customElements.define("hb-box", PlayerBox);
