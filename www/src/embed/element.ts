// The <hidden-bits> element. See docs/embedding.md.
import { unsafeCSS } from "lit";
import { prefersStillness } from "../draw/preferences.ts";
import { troubleText } from "../player/text.ts";
import type { Run } from "../protocol/run.ts";
import type { ModelStatus } from "../protocol/snapshot.ts";
import elementStyles from "../styles/element.css?inline";
import { queryOfElement, readEmbed } from "./attributes.ts";
import { Box } from "./box.ts";
import { datasetsAtHand, withPackedModel } from "./files.ts";
import { shareKeys } from "./keys.ts";
import { type Look, presetOf } from "./options.ts";
import { embedText as text } from "./text.ts";
import { watchPresence } from "./visibility.ts";

export const METHODS = ["play", "pause", "step", "reset"] as const;
export const EVENTS = ["ready", "play", "pause", "step", "done", "error"] as const;

interface Showing {
  box: Box;
  look: Look;
  run: Run;
  /** Until it is seen or told what to do, it rests at its poster. */
  begun: boolean;
  /** Whether it should play whenever it can be seen. */
  plays: boolean;
}

export class HiddenBits extends HTMLElement {
  /** @internal Called when a control has given up the focus. */
  onRelease = () => {};
  readonly #root = this.attachShadow({ mode: "open" });
  #connection = new AbortController();
  #query: string | undefined;
  #present: boolean | undefined;
  #showing: Showing | undefined;
  #placed = () => {};
  /** Nothing is done until the element is on a page, and knows whether it is seen. */
  #placing = this.#awaitPlace();
  /** Changes are made one at a time, in the order in which they were asked for. */
  #queue: Promise<unknown> = Promise.resolve();
  #told: { playing: boolean; status?: ModelStatus; trouble?: unknown } = { playing: false };

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [unsafeCSS(elementStyles).styleSheet as CSSStyleSheet];
    shareKeys(this.#root, () => this.onRelease());
    new MutationObserver(() => this.#enqueue(() => this.#read())).observe(this, { attributes: true });
  }

  connectedCallback(): void {
    this.#connection = new AbortController();
    watchPresence(this, this.#connection.signal, (present) => {
      this.#present = present;
      this.#placed();
      this.#enqueue(() => this.#read().then(() => this.#followPresence()));
    });
  }

  /** Its workers end with its box. Put back on a page, it starts again. */
  disconnectedCallback(): void {
    this.#connection.abort();
    this.#root.replaceChildren();
    if (this.#present !== undefined) this.#placing = this.#awaitPlace();
    this.#query = this.#present = this.#showing = undefined;
  }

  /** The report of the latest step, as the package gives it, with the `model`'s name. */
  get status(): ModelStatus | undefined {
    return this.#showing?.box.player.runner.snapshot?.status;
  }

  get playing(): boolean {
    return this.#showing?.box.player.pair.playing ?? false;
  }

  /** Out of sight, it waits until it is seen. */
  play(): void {
    this.#command(true, ({ pair, steering }) => {
      if (!pair.canStep) steering.reset();
      if (this.#present) pair.play();
    });
  }

  pause(): void {
    this.#command(false, ({ pair }) => pair.rest());
  }

  step(): void {
    this.#command(false, ({ pair }) => pair.advance("steps"));
  }

  reset(): void {
    this.#command(false, ({ steering }) => steering.reset());
  }

  /** @internal */
  complain(message: string): void {
    this.#enqueue(() => this.#read().then(() => this.#complain(message)));
  }

  #awaitPlace(): Promise<void> {
    return new Promise((resolve) => {
      this.#placed = resolve;
    });
  }

  #enqueue(change: () => unknown): void {
    this.#queue = this.#queue
      .then(() => this.#placing)
      .then(change)
      .catch((error: Error) => this.#complain(error.message));
  }

  #command(plays: boolean, act: (player: Box["player"]) => void): void {
    this.#enqueue(async () => {
      await this.#read();
      const showing = this.#showing;
      if (!showing) return;
      await this.#begin(showing);
      showing.plays = plays && !this.#present;
      act(showing.box.player);
    });
  }

  async #read(): Promise<void> {
    const query = queryOfElement(this);
    if (this.#present === undefined || String(query) === this.#query) return;
    this.#query = String(query);
    const { look, run, problems } = await readEmbed(query);
    const preset = presetOf(look);
    const box = new Box({ ...preset, choices: { dataset: datasetsAtHand, ...preset.choices } }, look.theme, () =>
      this.#tell(),
    );
    const plays = look.autoplay && !prefersStillness();
    if (!this.isConnected) return;
    [this.#showing, this.#told] = [{ box, look, run, begun: false, plays }, { playing: this.#told.playing }];
    this.#root.replaceChildren(box);
    await (this.#present ? this.#followPresence() : this.#goTo(this.#showing, Math.max(look.start, look.poster)));
    if (problems.length > 0) this.#complain(text.problems(problems));
  }

  async #goTo({ box: { player }, run }: Showing, step: number): Promise<void> {
    const [opening, { refused }] = [await withPackedModel({ run, step, bits: 0 }), player.steering];
    if (!this.isConnected) return;
    player.open(opening, { touched: true, autoplay: false });
    player.steering.refused = refused;
  }

  async #begin(showing: Showing): Promise<void> {
    if (!showing.begun) await this.#goTo(showing, showing.look.start);
    showing.begun = true;
  }

  async #followPresence(): Promise<void> {
    const showing = this.#showing;
    if (!showing) return;
    const { pair } = showing.box.player;
    if (this.#present) {
      await this.#begin(showing);
      if (showing.plays) pair.play();
      showing.plays = false;
    } else if (pair.playing) {
      showing.plays = true;
      pair.rest();
    }
  }

  #emit(type: (typeof EVENTS)[number], detail: unknown = this.status): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #complain(message: string): void {
    const player = this.#showing?.box.player;
    if (player) player.steering.refused = { message };
    player?.requestUpdate();
    this.#emit("error", { message });
  }

  #tell(): void {
    const [{ playing, status }, told, pair] = [this, this.#told, this.#showing?.box.player.pair];
    const [trouble, atRest] = [pair?.trouble, pair?.loading ? undefined : status];
    this.#told = { playing, trouble, status: atRest ?? told.status };
    if (trouble && trouble !== told.trouble)
      this.#emit("error", { message: troubleText[trouble.kind](trouble.detail) });
    if (atRest && atRest.step !== told.status?.step) this.#emit(told.status ? "step" : "ready");
    if (playing !== told.playing) this.#emit(playing ? "play" : "pause");
    if (atRest?.done && !told.status?.done && this.#showing?.begun) this.#emit("done");
  }
}
