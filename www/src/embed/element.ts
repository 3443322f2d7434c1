// The <hidden-bits> element. See docs/embedding.md.
import { unsafeCSS } from "lit";
import { prefersReducedMotion } from "../draw/preferences.ts";
import { troubleText } from "../player/text.ts";
import type { Run } from "../protocol/run.ts";
import type { ModelStatus } from "../protocol/snapshot.ts";
import elementStyles from "../styles/element.css?inline";
import { queryOfElement, readEmbed } from "./attributes.ts";
import { PlayerBox } from "./box.ts";
import { availableDatasets, withPackedModel } from "./files.ts";
import { shareKeys } from "./keys.ts";
import { type EmbedOptions, presetOf } from "./options.ts";
import { Poster } from "./poster.ts";
import { embedText as text } from "./text.ts";
import { ToyEmbed, type ToyStatus } from "./toy-embed.ts";
import { watchVisibility } from "./visibility.ts";

export const METHODS = ["play", "pause", "step", "reset"] as const;
export const EVENTS = ["ready", "play", "pause", "step", "done", "poster", "error"] as const;

interface Mounted {
  box: PlayerBox;
  options: EmbedOptions;
  run: Run;
  /** Whether it has been seen or given a command yet. Until then it shows its poster step. */
  begun: boolean;
  /** Whether it should start playing the next time that it becomes visible. */
  plays: boolean;
  /** What is printed in its place, from when it has begun until its run has got that far again. */
  poster?: Poster;
  /** Whether it has sent its "poster" event. */
  hasPoster?: boolean;
}

export class HiddenBits extends HTMLElement {
  /** @internal Called when a control has given up the focus. */
  onRelease = () => {};
  readonly #root = this.attachShadow({ mode: "open" });
  #connection = new AbortController();
  #query: string | undefined;
  #visible: boolean | undefined;
  #mounted: Mounted | undefined;
  /** One of the course's small figures, which is shown in place of a run. */
  #toy: ToyEmbed | undefined;
  #markReady = () => {};
  /** This resolves once the element is on a page and knows whether it is visible. Every change waits for it. */
  #ready = this.#waitUntilReady();
  /** Changes are made one at a time, in the order in which they were asked for. */
  #queue: Promise<unknown> = Promise.resolve();
  #reported: { playing: boolean; status?: ModelStatus; trouble?: unknown } = { playing: false };

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [unsafeCSS(elementStyles).styleSheet as CSSStyleSheet];
    shareKeys(this.#root, () => this.onRelease());
    new MutationObserver(() => this.#enqueue(() => this.#read())).observe(this, { attributes: true });
  }

  connectedCallback(): void {
    this.#connection = new AbortController();
    watchVisibility(this, this.#connection.signal, (visible) => {
      this.#visible = visible;
      this.#markReady();
      this.#enqueue(() => this.#read().then(() => this.#followVisibility()));
    });
  }

  /** Removing the player ends its workers. If the element is put back on a page, it starts from the beginning. */
  disconnectedCallback(): void {
    this.#connection.abort();
    this.#root.replaceChildren();
    if (this.#visible !== undefined) this.#ready = this.#waitUntilReady();
    this.#query = this.#visible = this.#mounted = this.#toy = undefined;
  }

  /** The report of the latest step, as the package gives it, with the `model`'s name. */
  get status(): ModelStatus | ToyStatus | undefined {
    return this.#toy?.status ?? this.#mounted?.box.player.runner.snapshot?.status;
  }

  /** Whether it has sent its "ready" event, and so has something to show. */
  get ready(): boolean {
    return this.#toy ? this.#toy.state.solved !== undefined : this.#reported.status !== undefined;
  }

  /** Whether it has sent its "poster" event, and so has that step to print. */
  get hasPoster(): boolean {
    return this.#mounted?.hasPoster ?? false;
  }

  get playing(): boolean {
    return this.#toy?.state.playing ?? this.#mounted?.box.player.pair.playing ?? false;
  }

  /** If the element is not visible, it starts to play when it becomes so. */
  play(): void {
    this.#command("play", ({ pair, controller }) => {
      if (!pair.canStep) controller.reset();
      if (this.#visible) pair.play();
    });
  }

  pause(): void {
    this.#command("pause", ({ pair }) => pair.pauseAfterReplay());
  }

  step(): void {
    this.#command("step", ({ pair }) => pair.advance("steps"));
  }

  reset(): void {
    this.#command("reset", ({ controller }) => controller.reset());
  }

  /** @internal */
  reportProblem(message: string): void {
    this.#enqueue(() => this.#read().then(() => this.#showProblem(message)));
  }

  #waitUntilReady(): Promise<void> {
    return new Promise((resolve) => {
      this.#markReady = resolve;
    });
  }

  #enqueue(change: () => unknown): void {
    this.#queue = this.#queue
      .then(() => this.#ready)
      .then(change)
      .catch((error: Error) => this.#showProblem(error.message));
  }

  #command(name: (typeof METHODS)[number], act: (player: PlayerBox["player"]) => void): void {
    this.#enqueue(async () => {
      await this.#read();
      const mounted = this.#mounted;
      if (!mounted) return this.#toy?.command(name);
      await this.#begin(mounted);
      mounted.plays = name === "play" && !this.#visible;
      act(mounted.box.player);
    });
  }

  async #read(): Promise<void> {
    const query = queryOfElement(this);
    if (this.#visible === undefined || String(query) === this.#query) return;
    this.#query = String(query);
    if (query.has("figure")) return this.#mountToy(query);
    const { options, run, problems } = await readEmbed(query);
    const preset = presetOf(options);
    const box = new PlayerBox(
      { ...preset, choices: { dataset: availableDatasets, ...preset.choices } },
      options.theme,
      () => this.#emitChanges(),
    );
    const plays = options.autoplay && !prefersReducedMotion();
    if (!this.isConnected) return;
    this.#toy = undefined;
    this.#mounted = { box, options, run, begun: false, plays };
    this.#reported = { playing: this.#reported.playing };
    this.#root.replaceChildren(box);
    await (this.#visible
      ? this.#followVisibility()
      : this.#goTo(this.#mounted, Math.max(options.start, options.poster)));
    if (problems.length > 0) this.#showProblem(text.problems(problems));
  }

  #mountToy(query: URLSearchParams): void {
    const toy: ToyEmbed = new ToyEmbed(query, (type, detail) => toy === this.#toy && this.#emit(type, detail));
    [this.#toy, this.#mounted] = [toy, undefined];
    this.#root.replaceChildren(toy.box);
    toy.followVisibility(this.#visible === true);
    if (toy.problems.length > 0) this.#showProblem(text.problems(toy.problems));
  }

  async #goTo({ box: { player }, run, options }: Mounted, step: number): Promise<void> {
    const point = await withPackedModel({ run, step, bits: step === options.start ? options.bits : 0 });
    const { refused } = player.controller;
    if (!this.isConnected) return;
    player.open(point, { touched: true, autoplay: false });
    player.controller.refused = refused;
  }

  async #begin(mounted: Mounted): Promise<void> {
    if (mounted.begun) return;
    const { box, run, options } = mounted;
    if (options.poster > options.start) {
      const point = await withPackedModel({ run, step: options.poster, bits: 0 });
      if (mounted !== this.#mounted) return;
      mounted.poster = new Poster(options, () => this.#followPoster());
      mounted.poster.take(box.player.pair, point);
      this.#root.append(mounted.poster.element);
    }
    await this.#goTo(mounted, options.start);
    mounted.begun = true;
  }

  #followPoster(): void {
    const mounted = this.#mounted;
    if (!mounted || mounted.options.poster <= mounted.options.start) return;
    const { poster, box } = mounted;
    const { pair } = box.player;
    poster?.standInFor(pair);
    const isReady = poster ? poster.step !== undefined : !pair.loading && pair.first.snapshot !== undefined;
    if (!isReady || mounted.hasPoster) return;
    mounted.hasPoster = true;
    this.#emit("poster");
  }

  async #followVisibility(): Promise<void> {
    const mounted = this.#mounted;
    if (!mounted) return this.#toy?.followVisibility(this.#visible === true);
    const { pair } = mounted.box.player;
    if (this.#visible) {
      await this.#begin(mounted);
      if (mounted.plays) pair.play();
      mounted.plays = false;
    } else if (pair.playing) {
      mounted.plays = true;
      pair.pauseAfterReplay();
    }
  }

  #emit(type: (typeof EVENTS)[number], detail: unknown = this.status): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #showProblem(message: string): void {
    const player = this.#mounted?.box.player;
    if (player) player.controller.refused = { message };
    player?.requestUpdate();
    this.#toy?.box.report(message);
    this.#emit("error", { message });
  }

  #emitChanges(): void {
    const [{ playing }, status] = [this, this.#mounted?.box.player.runner.snapshot?.status];
    if (this.#toy) return;
    const reported = this.#reported;
    const pair = this.#mounted?.box.player.pair;
    const trouble = pair?.trouble;
    const atRest = pair?.loading ? undefined : status;
    this.#reported = { playing, trouble, status: atRest ?? reported.status };
    if (trouble && trouble !== reported.trouble)
      this.#emit("error", { message: troubleText[trouble.kind](trouble.detail) });
    if (atRest && atRest.step !== reported.status?.step) this.#emit(reported.status ? "step" : "ready");
    if (playing !== reported.playing) this.#emit(playing ? "play" : "pause");
    if (atRest?.done && !reported.status?.done && this.#mounted?.begun) this.#emit("done");
    this.#followPoster();
  }
}
