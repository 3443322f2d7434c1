// Runs one study a few milliseconds at a time, so that the page sees its figures grow and can cancel it.
import type { Context, Study } from "../models/common/worker/study.ts";
import { workerModels } from "../models/full-worker.ts";
import type { StudyState } from "../protocol/studies.ts";
import type { Session } from "../session/session.ts";

export class RunningStudy {
  readonly #state: StudyState;
  readonly #owned: { free(): void }[] = [];
  readonly #work: ReturnType<Study>;

  constructor(name: string, { model, source, settings }: Session, file?: File) {
    const freeLater: Context["freeLater"] = (owner) => {
      this.#owned.push(owner);
      return owner;
    };
    this.#state = { name, step: model.status().step, figures: [], done: false };
    this.#work = workerModels[settings.model].beginStudy(name, { model, source, settings, file, freeLater });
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
