// The Embed dialog: a preview, the embed's options, and the formats in which it can be taken away.
import { LitElement, unsafeCSS } from "lit";
import type { DemoName } from "../demos/demos.ts";
import { prefersReducedMotion } from "../draw/preferences.ts";
import { PlayerBox } from "../embed/box.ts";
import { defaultOptions, type EmbedOptions, optionsAsPairs, presetOf, studyOf } from "../embed/options.ts";
import type { Player } from "../player/player.ts";
import { queryOf } from "../protocol/link.ts";
import { atStep, laterStepOf, type RunPoint } from "../protocol/run.ts";
import type { Runner } from "../run/runner.ts";
import controlStyles from "../styles/controls.css?inline";
import dialogStyles from "../styles/dialog.css?inline";
import { dialogFrame } from "./dialog-frame.ts";
import { type Shared, ShareFormats } from "./formats.ts";
import { oneFile } from "./one-file.ts";
import { optionsForm } from "./options-form.ts";

function sharedRun(point: RunPoint, options: EmbedOptions): Shared {
  const { run } = point;
  const query = new URLSearchParams([...optionsAsPairs(options), ...new URLSearchParams(queryOf(run))]);
  return {
    name: options.demo,
    query,
    address: new URL(`#${options.demo}?${queryOf(run, { step: options.start, bits: options.bits })}`, location.href)
      .href,
    isPrivate: Boolean(run.settings.own ?? run.settings.file),
    oneFile: () => oneFile(point, options, query),
    film: { point, options },
  };
}

class EmbedDialog extends LitElement {
  static override styles = [controlStyles, dialogStyles].map(unsafeCSS);

  readonly #player: Player;
  readonly #point: RunPoint;
  readonly #formats: ShareFormats;
  #options: EmbedOptions;
  #preview: PlayerBox | undefined;

  constructor(player: Player, point: RunPoint, options: EmbedOptions) {
    super();
    this.#player = player;
    this.#point = point;
    this.#options = options;
    this.#formats = new ShareFormats(sharedRun(point, options));
    this.#change({});
  }

  #change(change: Partial<EmbedOptions>): void {
    const bits =
      change.start === undefined ? this.#options.bits : change.start === this.#point.step ? this.#point.bits : 0;
    this.#options = { ...this.#options, ...change, bits };
    this.#formats.shared = sharedRun(this.#point, this.#options);
    const { start, autoplay, theme } = this.#options;
    this.#preview = new PlayerBox(presetOf(this.#options), theme);
    const { player } = this.#preview;
    player.open(bits > 0 ? this.#point : atStep(this.#point, start), { touched: true, autoplay: false });
    if (autoplay && !prefersReducedMotion()) player.pair.play();
    this.requestUpdate();
  }

  override firstUpdated(): void {
    this.renderRoot.querySelector("dialog")?.showModal();
  }

  override render() {
    const form = optionsForm({
      options: this.#options,
      settings: this.#player.controller.settings,
      step: laterStepOf(this.#point),
      applies: (name) => this.#player.canShow(name),
      change: (change) => this.#change(change),
    });
    return dialogFrame(form, this.#preview, this.#formats, () => this.remove());
  }
}

customElements.define("hb-embed-dialog", EmbedDialog);

/** If the lecturer has paused in the middle of a run, the embed starts there. Otherwise it plays from the beginning. */
export async function openEmbedDialog(demo: DemoName, player: Player): Promise<void> {
  const { pair, runner } = player;
  const isPausedMidRun = !pair.playing && pair.canStep && pair.step + (pair.point?.bits ?? 0) > 0;
  pair.pause();
  const save = (side?: Runner) => (side?.holdsRun ? side.ask((worker) => worker.save()) : undefined);
  const [first, second] = await Promise.all([runner.ask((worker) => worker.save()), save(pair.second)]);
  const point = { ...first, versusStep: second?.step, versusSaved: second?.saved };
  const [start, bits] = isPausedMidRun ? [laterStepOf(point), point.bits] : [0, 0];
  const row = (player.pickedRow ?? -1) + 1;
  const options = {
    ...defaultOptions(demo),
    speed: pair.speed,
    start,
    bits,
    row,
    poster: laterStepOf(point),
    autoplay: !isPausedMidRun && !studyOf(defaultOptions(demo)),
  };
  if (!player.isConnected || document.querySelector("hb-embed-dialog")) return;
  player.after(new EmbedDialog(player, point, options));
}
