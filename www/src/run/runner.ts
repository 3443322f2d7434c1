// Drives one run from the page. It notes what has been asked for, and sends the worker one request at a time.

import type { ReviewRequest } from "../protocol/reviews.ts";
import { type Edit, isBefore, type Position, type RunPoint } from "../protocol/run.ts";
import type { RunSettings } from "../protocol/settings.ts";
import type { Snapshot, View } from "../protocol/snapshot.ts";
import type { StudyState } from "../protocol/studies.ts";
import { Cancelled, WorkerCrash, type WorkerLike } from "../protocol/worker-connection.ts";
import { Autosave } from "./autosave.ts";
import { Clock } from "./clock.ts";
import { Reviews } from "./reviews.ts";
import { RunWorker, type WorkerRequest } from "./run-worker.ts";

/** When a new run is opened, the step under way gets this long to finish before its worker is replaced. */
const RESTART_WAIT_MS = 300;
/** If a request takes longer than this, the reader is told and offered a restart. */
const STALL_MS = 20_000;

export interface Trouble {
  /** The worker died, or has not answered for a long time, or refused a request; or a study failed. */
  kind: "crash" | "stall" | "refusal" | "study";
  detail: string;
}

/** What has been asked for, but not yet sent to the worker. */
interface Pending {
  start?: RunPoint;
  study?: { name: string; file?: File };
  /** While the run plays, this includes the fraction of a step that has built up since the last one. */
  steps: number;
  bits: number;
  /** Whether the view has changed, so that a new snapshot is needed even if no step is taken. */
  redraw?: boolean;
}

export class Runner {
  snapshot: Snapshot | undefined;
  study: StudyState | undefined;
  trouble: Trouble | undefined;
  /** The position that the run is being replayed to. */
  target: Position | undefined;

  readonly reviews = new Reviews();

  readonly #changed: () => void;
  readonly #worker: RunWorker;
  readonly #clock = new Clock();
  readonly #autosave = new Autosave({
    savable: () => (this.#worker.holdsRun && !this.loading ? this.snapshot : undefined),
    save: () => this.ask((worker) => worker.save()),
    changed: () => this.#changed(),
  });
  #view: View = {};
  #pending: Pending = { steps: 0, bits: 0 };
  #starting = false;
  #busy = false;
  #restartTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #onVisible = () => this.#sendRequests();

  /** `changed` is called whenever any of the runner's public state may have changed. */
  constructor(startWorker: () => WorkerLike, changed: () => void) {
    this.#worker = new RunWorker(startWorker, (crash) => this.#fail(crash));
    this.#changed = changed;
  }

  get playing(): boolean {
    return this.#clock.running;
  }

  /** In steps a second. */
  get speed(): number {
    return this.#clock.speed;
  }

  set speed(speed: number) {
    this.#clock.speed = speed;
  }

  /** The model as it was last saved. */
  get checkpoint(): RunPoint | undefined {
    return this.#autosave.checkpoint;
  }

  /** Whether a run is being started or replayed, so that the snapshot is not yet the one asked for. */
  get loading(): boolean {
    return this.#starting || this.#pending.start !== undefined || this.target !== undefined;
  }

  get isBusy(): boolean {
    return this.#busy;
  }

  get holdsRun(): boolean {
    return this.#worker.holdsRun;
  }

  /** Whether there is a run that has steps left, or one on its way. */
  get canStep(): boolean {
    return this.loading || (this.holdsRun && this.snapshot?.status.done === false);
  }

  /** Where the run stands or, during a replay, where it is going. It has the latest saved model on the way there. */
  get point(): RunPoint | undefined {
    if (!this.snapshot) return undefined;
    const { run, position } = this.snapshot;
    const { step, bits } = (!this.#starting && this.target) || position;
    return { run, step, bits, saved: this.#autosave.savedUpTo(run, { step, bits }) };
  }

  /** Starts a run, and replays it as far as the point. Anything still queued was meant for the old run. */
  open(point: RunPoint): void {
    this.trouble = this.study = this.target = undefined;
    this.#worker.cancelQueued();
    this.#pending = { start: point, steps: 0, bits: 0 };
    if (this.#busy) this.#restartTimer ??= setTimeout(() => this.#worker.end(), RESTART_WAIT_MS);
    this.#sendRequests();
  }

  /** Makes a call to the worker between two steps. If the worker refuses it, the caller gets the error. */
  ask<T>(request: WorkerRequest<T>): Promise<T> {
    const answer = this.#worker.enqueue(request);
    this.#sendRequests();
    return answer;
  }

  /** Changes a setting without a reset. */
  edit(edit: Omit<Edit, "step">): Promise<void> {
    return this.ask((worker) => this.#receiveSnapshot(worker.edit(edit, this.#view)));
  }

  /** Changes what the run is compared with, and keeps its fit. */
  compareWith(versus: RunSettings["versus"]): Promise<void> {
    return this.ask((worker) => this.#receiveSnapshot(worker.compareWith(versus, this.#view)));
  }

  /** Says which reviews to make whenever the run is at rest. */
  review(requests: ReviewRequest[]): void {
    if (this.reviews.want(requests, this.snapshot) && !this.playing) this.#sendRequests();
  }

  play(): void {
    this.stopClock();
    this.#clock.start((elapsed) => {
      if (!this.loading) this.#pending.steps = this.#clock.stepsDue(this.#pending.steps, elapsed);
      if (this.#pending.steps >= 1 && !this.#busy) this.#sendRequests();
      else if (this.#pending.steps >= this.#clock.mostDue) this.#clock.sleep();
    });
  }

  /** Stops playing, but lets a replay go on. */
  stopClock(): void {
    if (this.playing) this.#pending.steps = 0;
    this.#clock.stop();
    this.#changed();
  }

  /** Stops playing, and gives up any replay. */
  pause(): void {
    this.target = undefined;
    this.stopClock();
    this.#autosave.cancel();
    if (this.#worker.holdsRun) this.#autosave.schedule(false);
    // This waits until the caller has finished, since a pause is often followed at once by a new run or a replay.
    if (this.snapshot && this.reviews.nextFor(this.snapshot)) queueMicrotask(() => this.#sendRequests());
  }

  /** Goes to another step, earlier or later. */
  seek(step: number): void {
    this.pause();
    this.target = { step, bits: 0 };
    this.study = undefined;
    this.#sendRequests();
  }

  step(unit: "steps" | "bits"): void {
    this.stopClock();
    this.#pending[unit]++;
    this.#sendRequests();
  }

  beginStudy(name: string, file?: File): void {
    this.pause();
    if (this.trouble?.kind === "study") this.trouble = undefined;
    this.study = { name, step: 0, figures: [], done: false };
    this.#pending.study = { name, file };
    this.#sendRequests();
  }

  show(view: View): void {
    this.#view = { ...this.#view, ...view };
    this.#pending.redraw = true;
    this.#sendRequests();
  }

  /** Ends the worker. The last snapshot stays, and opening a run starts another worker. */
  stop(): void {
    this.#worker.cancelQueued();
    this.#worker.end();
    this.pause();
    this.#pending = { steps: 0, bits: 0 };
  }

  #fail(error: Error): void {
    if (error instanceof Cancelled) return;
    const refusal = this.study?.done === false ? "study" : "refusal";
    this.trouble = { kind: error instanceof WorkerCrash ? "crash" : refusal, detail: error.message };
    this.study = undefined;
    if (error instanceof WorkerCrash) this.stop();
    else this.pause();
  }

  async #receiveSnapshot(request: Promise<Snapshot>): Promise<void> {
    this.snapshot = await request;
    this.#worker.holdsRun = true;
    const { status, position } = this.snapshot;
    const { target } = this;
    // A run that is beyond its target must normally be rewound. There are two exceptions: a saved model without a
    // note starts at whatever step it was saved at, and a link may ask for more single bits than its step has.
    const mustGoBack = target?.bits === 0 && isBefore(target, position) && !this.#starting;
    if (target && !mustGoBack && (status.done || !isBefore(position, target))) this.target = undefined;
    if (status.done && !this.#pending.start && !this.target) this.pause();
    this.#autosave.schedule(this.playing);
  }

  /** The answer is dropped if the reader has moved on to something else meanwhile. */
  async #receiveStudy(request: Promise<StudyState>): Promise<void> {
    const asked = this.study;
    const state = await request;
    if (this.study === asked) this.study = state;
  }

  /** A review that cannot be made, such as a score for a single row, is no trouble for the run. */
  async #sendReview(request: ReviewRequest): Promise<void> {
    const state = await this.#worker
      .call((worker) => worker.review(request))
      .catch((error: Error) => {
        if (error instanceof Cancelled || error instanceof WorkerCrash) throw error;
        return { done: true, problem: error.message };
      });
    this.reviews.receive(request, state);
  }

  /** Sends the most urgent request, if there is any: a start, a queued call, a replay, some steps, a study or a review. */
  #sendNext(): Promise<void> | undefined {
    const { start, bits, redraw, study } = this.#pending;
    const steps = Math.floor(this.#pending.steps);
    const view = this.#view;
    const forSnapshot = (request: WorkerRequest<Snapshot>) => this.#receiveSnapshot(this.#worker.call(request));
    if (start) {
      this.#pending.start = undefined;
      this.#starting = true;
      this.target = start;
      return forSnapshot((worker) => worker.start(start, view));
    }
    const queued = this.#worker.sendQueued();
    if (queued || !this.#worker.holdsRun) return queued;
    if (document.hidden) {
      document.addEventListener("visibilitychange", this.#onVisible, { once: true });
      return undefined;
    }
    const { target } = this;
    if (target) return forSnapshot((worker) => worker.replay({ step: target.step, bits: target.bits }, view));
    if (steps > 0 || bits > 0 || redraw) {
      // A step changes the model, and so cancels a study of it that is under way.
      if (steps + bits > 0 && !study && this.study?.done === false) this.study = undefined;
      this.#pending = { steps: this.#pending.steps - steps, bits: 0, study };
      return forSnapshot((worker) => worker.advance({ steps, bits, withinFrame: this.playing }, view));
    }
    this.#pending.study = undefined;
    if (this.study?.done === false)
      return this.#receiveStudy(this.#worker.call((worker) => worker.study(study?.name, study?.file)));
    const review = this.playing || !this.snapshot ? undefined : this.reviews.nextFor(this.snapshot);
    return review && this.#sendReview(review);
  }

  /** Sends requests one at a time until none is left. If it is already doing so, it will come to the new one. */
  async #sendRequests(): Promise<void> {
    if (this.#busy) return this.#changed();
    for (let request = this.#sendNext(); request; request = this.#sendNext()) {
      this.#busy = true;
      this.#changed();
      const stall = setTimeout(() => {
        this.trouble = { kind: "stall", detail: "" };
        this.#changed();
      }, STALL_MS);
      try {
        await request;
        if (this.trouble?.kind === "stall") this.trouble = undefined;
      } catch (error) {
        this.#fail(error as Error);
      }
      clearTimeout(stall);
      clearTimeout(this.#restartTimer);
      this.#restartTimer = undefined;
      this.#busy = this.#starting = false;
      this.#clock.wake();
    }
    this.#changed();
  }
}
