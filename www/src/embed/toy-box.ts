// One of the course's small figures, filling a box.
import type { Theme } from "../storage/records.ts";
import type { ToyState } from "../toys/toy-state.ts";
import { ToyView } from "../toys/toy-view.ts";
import { FittedBox } from "./fitted-box.ts";

export class ToyBox extends FittedBox {
  protected readonly content: ToyView;
  protected readonly wideEms = 40;
  #isFitted = false;
  #problem: string | undefined;

  constructor(state: ToyState, controls: readonly string[], theme: Theme) {
    super(theme);
    this.content = new ToyView(state, controls);
    state.addEventListener("change", async () => {
      await this.content.updateComplete;
      if (this.overflows || (state.solved && !this.#isFitted)) this.fit();
      this.#isFitted = state.solved !== undefined;
    });
  }

  report(problem: string): void {
    this.#problem = problem;
    this.requestUpdate();
  }

  protected override footnote(): string | undefined {
    return this.#problem;
  }
}

customElements.define("hb-toy-box", ToyBox);
