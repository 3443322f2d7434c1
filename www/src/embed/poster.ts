// Keeps an embed's poster for printing, once the embed itself has gone back to the start of its run.
import type { RunPoint } from "../protocol/run.ts";
import type { RunnerPair } from "../run/runner-pair.ts";
import { PlayerBox } from "./box.ts";
import { type EmbedOptions, presetOf } from "./options.ts";

/** A browser prints at once, with no time for a replay. So this is a second box, which is drawn but shown only on paper. */
export class Poster {
  readonly element = Object.assign(document.createElement("div"), { className: "poster", inert: true });
  readonly #box: PlayerBox;
  #isStopped = false;

  /** `changed` is called whenever `step` may have changed. */
  constructor(options: EmbedOptions, changed: () => void) {
    this.#box = new PlayerBox(presetOf(options), options.theme, () => {
      const { pair } = this.#box.player;
      changed();
      // The player asks for its view just after this call. Once that has come too, the worker is no longer needed.
      queueMicrotask(() => {
        if (this.step !== undefined && pair.both.every(({ isBusy }) => !isBusy) && !this.#isStopped) {
          this.#isStopped = true;
          pair.stop();
        }
      });
    });
    this.#box.style.height = "100%";
    // The root is closed, so that whatever searches the embed finds one player.
    this.element.attachShadow({ mode: "closed" }).append(this.#box);
  }

  /** The step that it shows, once it is ready. */
  get step(): number | undefined {
    const { pair } = this.#box.player;
    return pair.loading ? undefined : pair.first.snapshot?.status.step;
  }

  /** Takes the picture from a run that stands at the poster's step, and otherwise fits one of its own. */
  take({ first, second, loading }: RunnerPair, point: RunPoint): void {
    const { player } = this.#box;
    if (first.snapshot && !loading && !second) player.runner.snapshot = first.snapshot;
    else player.open(point, { touched: true, autoplay: false });
  }

  /** A run that has got as far as the poster, or has ended, is printed as it is. */
  standInFor({ first, loading }: RunnerPair): void {
    const status = loading ? undefined : first.snapshot?.status;
    const isBehind = this.step !== undefined && !status?.done && (status?.step ?? 0) < this.step;
    this.element.classList.toggle("printed", isBehind);
  }
}
