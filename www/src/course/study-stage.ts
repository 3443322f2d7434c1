// A slow study as a stage. It opens as precomputed, if the site has a result for just those settings.
import { html, render } from "lit";
import { runSymbols } from "../lessons/run-symbols.ts";
import type { Changes, FigureBlock } from "../markup/blocks.ts";
import { queryOf } from "../protocol/link.ts";
import { type Readings, readingsOf } from "../util/readings.ts";
import { HeavyFigure, loadPrecomputed } from "./heavy-figure.ts";
import { filesFor, settingsOf, studyOf } from "./run-setup.ts";
import { runToEnd } from "./run-stage.ts";
import { NO_CHANGES, type Outcome, outcomeOf, type Stage } from "./stage.ts";

export class StudyStage implements Stage {
  readonly element = Object.assign(document.createElement("div"), { className: "run", lang: "en", dir: "ltr" });
  readonly #block: FigureBlock;
  readonly #changed: () => void;
  #figure: HeavyFigure | undefined;

  constructor(block: FigureBlock, changed: () => void) {
    this.#block = block;
    this.#changed = changed;
    this.#setup(NO_CHANGES).then(
      (setup) => {
        this.#figure = new HeavyFigure(setup, changed);
        render(this.#figure, this.element);
      },
      (error: Error) => render(html`<p class="notice alarm" role="alert">${error.message}</p>`, this.element),
    );
  }

  async #setup(changes: Changes) {
    const settings = await settingsOf(this.#block, changes);
    return {
      settings,
      study: studyOf(this.#block, settings) ?? "generate",
      precomputed: this.#block.fields.optional("precomputed")?.value,
    };
  }

  readings(): Readings | undefined {
    const figures = this.#figure?.complete;
    return figures && readingsOf(runSymbols, { figures });
  }

  async readingsAt(changes: Changes): Promise<Readings> {
    const setup = await this.#setup(changes);
    const { figures } = (await loadPrecomputed(setup)) ?? (await runToEnd(setup.settings, setup.study));
    return readingsOf(runSymbols, { figures });
  }

  begin(changes: Changes): () => Outcome {
    return outcomeOf(this.readingsAt(changes), this.#changed);
  }

  async check(changes: Changes): Promise<undefined> {
    await this.#setup(changes);
  }

  labQuery(): string | undefined {
    return this.#figure && queryOf({ settings: this.#figure.setup.settings, edits: [] });
  }

  async files(): Promise<string[]> {
    const setup = await this.#setup(NO_CHANGES);
    return [
      ...filesFor(this.#block, setup.settings),
      ...((await loadPrecomputed(setup)) ? [`figures/${setup.precomputed}.json`] : []),
    ];
  }
}
