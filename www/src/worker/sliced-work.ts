// Runs a study or a review a few milliseconds at a time, so that the page sees its result grow and can cancel it.
import type { Context } from "../models/common/worker/study.ts";

export class SlicedWork<Result> {
  readonly #owned: { free(): void }[] = [];
  readonly #work: AsyncGenerator<Result | undefined>;
  #result: Result | undefined;
  #done = false;

  /** The work yields its result whenever that changes, and yields nothing now and then between those. */
  constructor(begin: (freeLater: Context["freeLater"]) => AsyncGenerator<Result | undefined>) {
    this.#work = begin((owner) => {
      this.#owned.push(owner);
      return owner;
    });
  }

  async advance(milliseconds: number): Promise<{ done: boolean; result?: Result }> {
    const deadline = performance.now() + milliseconds;
    while (!this.#done && performance.now() < deadline) {
      const { value, done = false } = await this.#work.next();
      this.#result = value ?? this.#result;
      this.#done = done;
    }
    if (this.#done) this.free();
    return { done: this.#done, result: this.#result };
  }

  free(): void {
    for (const owner of this.#owned.splice(0)) owner.free();
  }
}
