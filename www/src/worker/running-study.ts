// Runs one study a slice at a time.
import * as general from "../models/common/worker/general-studies.ts";
import * as prior from "../models/common/worker/prior-study.ts";
import type { Context, Study } from "../models/common/worker/study.ts";
import * as sizes from "../models/common/worker/weight-studies.ts";
import * as sampling from "../models/hamming/worker/studies.ts";
import * as hierarchy from "../models/hfm/worker/studies.ts";
import type { StudyName, StudyState } from "../protocol/studies.ts";
import type { Session } from "../session/session.ts";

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
