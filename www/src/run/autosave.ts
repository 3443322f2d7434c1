// Saves a run's model from time to time, so that a crash or a reload need not replay the run from its start.
import { queryOf } from "../protocol/link.ts";
import { isBefore, type Position, type Run, type RunPoint } from "../protocol/run.ts";
import type { Snapshot } from "../protocol/snapshot.ts";

/** How long after a change the model is saved. */
const DELAY_MS = { playing: 3000, paused: 300 };
/** While the run plays, the delay grows if saving would otherwise take more than this share of the time. */
const MAX_SHARE_OF_TIME = 1 / 20;

interface Owner {
  /** The snapshot of the run, if the worker holds that run and could save it now. */
  savable(): Snapshot | undefined;
  save(): Promise<RunPoint>;
  changed(): void;
}

export class Autosave {
  /** The model as it was last saved. */
  checkpoint: RunPoint | undefined;
  readonly #owner: Owner;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastSaveMs = 0;

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  /** Does nothing if a save is already scheduled. */
  schedule(playing: boolean): void {
    const delay = playing ? Math.max(DELAY_MS.playing, this.#lastSaveMs / MAX_SHARE_OF_TIME) : DELAY_MS.paused;
    this.#timer ??= setTimeout(() => this.#save(), delay);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** The saved model, if it belongs to this run and is from no later than this position. */
  savedUpTo(run: Run, position: Position): Uint8Array | undefined {
    const { checkpoint } = this;
    const isUsable = checkpoint && queryOf(checkpoint.run) === queryOf(run) && !isBefore(position, checkpoint);
    return isUsable ? checkpoint.saved : undefined;
  }

  async #save(): Promise<void> {
    this.#timer = undefined;
    const snapshot = this.#owner.savable();
    if (!snapshot?.status.step) return;
    const { checkpoint } = this;
    if (checkpoint && queryOf(checkpoint.run, checkpoint) === queryOf(snapshot.run, snapshot.position)) return;
    const began = performance.now();
    // A failure is not reported, because the run can still be replayed from the earlier checkpoint or from its start.
    this.checkpoint = await this.#owner.save().catch(() => checkpoint);
    this.#lastSaveMs = performance.now() - began;
    this.#owner.changed();
  }
}
