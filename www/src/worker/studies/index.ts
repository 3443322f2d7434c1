// Runs one study a slice at a time.
import type { StudyName, StudyState } from "../../run/studies.ts";
import type { Session } from "../session.ts";
import type { Context, Study } from "./context.ts";
import * as general from "./general.ts";
import * as hierarchy from "./hierarchy.ts";
import * as prior from "./prior.ts";
import * as sampling from "./sampling.ts";
import * as sizes from "./sizes.ts";

/** The page offers a study only for the models that it takes. */
const implementations: Record<StudyName, Study<never>> = { ...general, ...hierarchy, ...prior, ...sampling, ...sizes };

export class RunningStudy {
  readonly #state: StudyState;
  readonly #owned: { free(): void }[] = [];
  readonly #work: ReturnType<Study>;

  constructor(name: StudyName, { model, source, settings }: Session, file?: File) {
    const own: Context["own"] = (owner) => {
      this.#owned.push(owner);
      return owner;
    };
    this.#state = { name, step: model.status().step, figures: [], done: false };
    this.#work = implementations[name]({ model: model as never, source, settings, file, own });
  }

  async advance(milliseconds: number): Promise<StudyState> {
    const deadline = performance.now() + milliseconds;
    while (!this.#state.done && performance.now() < deadline) {
      const { value, done } = await this.#work.next();
      Object.assign(this.#state, { done, figures: value ?? this.#state.figures });
    }
    if (this.#state.done) this.free();
    return this.#state;
  }

  free(): void {
    for (const owner of this.#owned.splice(0)) owner.free();
  }
}
