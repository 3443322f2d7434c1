// Keeps track of the reviews that the page wants of a run, and of how far each has got.
import type { ReviewName, ReviewRequest, ReviewState, ReviewStates } from "../protocol/reviews.ts";
import type { Snapshot } from "../protocol/snapshot.ts";

export class Reviews {
  #wanted: ReviewRequest[] = [];
  /** The snapshot that they were wanted for. After a later one, they may no longer describe the model. */
  #snapshot: Snapshot | undefined;
  readonly #latest = new Map<ReviewName, { key: string; state: ReviewState }>();

  /** Returns whether there is something new to make. */
  want(requests: ReviewRequest[], snapshot: Snapshot | undefined): boolean {
    const next = () => {
      const request = snapshot && this.nextFor(snapshot);
      return request && request.name + request.key;
    };
    const before = next();
    [this.#wanted, this.#snapshot] = [requests, snapshot];
    return next() !== undefined && next() !== before;
  }

  stateOf<Name extends ReviewName>({ name, key }: { name: Name; key: string }): ReviewState<Name> {
    const latest = this.#latest.get(name);
    return latest?.key === key ? (latest.state as ReviewState<Name>) : { done: false };
  }

  get states(): ReviewStates {
    return Object.fromEntries(this.#wanted.map((request) => [request.name, this.stateOf(request)]));
  }

  /** The first review that is not yet done. */
  nextFor(snapshot: Snapshot): ReviewRequest | undefined {
    return snapshot === this.#snapshot ? this.#wanted.find((request) => !this.stateOf(request).done) : undefined;
  }

  receive({ name, key }: ReviewRequest, state: ReviewState): void {
    this.#latest.set(name, { key, state });
  }
}
