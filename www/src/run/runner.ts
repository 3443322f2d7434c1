// Drives a run from the page: the clock, the queue of requests and the worker's life.
import type { Remote } from "comlink";
import { queryOf } from "../protocol/link.ts";
import { type Edit, isBefore, type Position, type RunPoint } from "../protocol/run.ts";
import type { Snapshot, View } from "../protocol/snapshot.ts";
import type { StudyState } from "../protocol/studies.ts";
import type { WorkerApi } from "../protocol/worker-api.ts";
import { Cancelled, WorkerConnection, WorkerCrash, type WorkerLike } from "../protocol/worker-connection.ts";

export const FULL_SPEED = 1000;
/** A restart waits this long for the step under way, and then replaces the worker. */
const RESTART_WAIT_MS = 300;
const STALL_MS = 20_000;
/** The model is saved this long after it changes, or later if saving would take a twentieth of the time. */
const SAVE_MS = { playing: 3000, paused: 300, share: 1 / 20 };

export interface Trouble {
  kind: "crash" | "stall" | "refusal" | "study";
  detail: string;
}

/** The requests that the worker has not yet been given. */
interface Pending {
  start?: RunPoint;
  study?: [name: string, file?: File];
  steps: number;
  bits: number;
  redraw?: boolean;
}

type Request<T> = (worker: Remote<WorkerApi>) => Promise<T>;

export class Runner {
  snapshot: Snapshot | undefined;
  study: StudyState | undefined;
  trouble: Trouble | undefined;
  /** The place that the run is being replayed to. */
  target: Position | undefined;
  /** The model as it was last saved. */
  checkpoint: RunPoint | undefined;
  playing = false;
  /** In steps a second. */
  speed = 1;

  readonly #startWorker: () => WorkerLike;
  readonly #changed: () => void;
  #connection: WorkerConnection<WorkerApi> | undefined;
  /** Whether the worker holds the snapshot's run. */
  #live = false;
  #view: View = {};
  #pending: Pending = { steps: 0, bits: 0 };
  readonly #queuedCalls: { run(): Promise<void>; cancel(error: Error): void }[] = [];
  #starting = false;
  #busy = false;
  #frame = 0;
  #restartTimer: ReturnType<typeof setTimeout> | undefined;
  #saveTimer: ReturnType<typeof setTimeout> | undefined;
  #saveCost = 0;
  readonly #wake = () => this.#pump();

  constructor(startWorker: () => WorkerLike, changed: () => void) {
    this.#startWorker = startWorker;
    this.#changed = changed;
  }

  get loading(): boolean {
    return this.#starting || this.#pending.start !== undefined || this.target !== undefined;
  }

  get isBusy(): boolean {
    return this.#busy;
  }

  /** Whether there is a live run that has steps left. */
  get canStep(): boolean {
    return this.loading || (this.#live && this.snapshot?.status.done === false);
  }

  /** Where the run stands or, during a replay, is going, with the latest model that leads there. */
  get point(): RunPoint | undefined {
    if (!this.snapshot) return undefined;
    const [{ run, position }, { checkpoint }] = [this.snapshot, this];
    const { step, bits } = (!this.#starting && this.target) || position;
    const isOnTheWay = checkpoint && queryOf(checkpoint.run) === queryOf(run) && !isBefore({ step, bits }, checkpoint);
    return { run, step, bits, saved: isOnTheWay ? checkpoint.saved : undefined };
  }

  open(point: RunPoint): void {
    this.trouble = this.study = this.target = undefined;
    this.#cancelQueuedCalls();
    this.#pending = { start: point, steps: 0, bits: 0 };
    if (this.#busy) this.#restartTimer ??= setTimeout(() => this.#endWorker(), RESTART_WAIT_MS);
    this.#pump();
  }

  /** Makes a call between two steps. A refusal goes to the caller. */
  ask<T>(request: Request<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const run = () =>
        this.#call(request).then(resolve, (error) => {
          reject(error);
          if (error instanceof WorkerCrash) throw error;
        });
      this.#queuedCalls.push({ run, cancel: reject });
      this.#pump();
    });
  }

  /** Changes a setting without a reset. */
  edit(edit: Omit<Edit, "step">): Promise<void> {
    return this.ask((worker) => this.#takeSnapshot(worker.edit(edit, this.#view)));
  }

  play(): void {
    this.stopClock();
    this.playing = true;
    let before: number | undefined;
    const tick = (now: number) => {
      // Steps that the worker cannot keep up with are dropped, so that Pause has no backlog.
      const owed = this.#pending.steps + (this.speed * (now - (before ?? now))) / 1000;
      if (!this.loading)
        this.#pending.steps = this.speed >= FULL_SPEED ? Number.MAX_SAFE_INTEGER : Math.min(owed, 1 + this.speed / 10);
      before = now;
      this.#frame = requestAnimationFrame(tick);
      if (this.#pending.steps >= 1 && !this.#busy) this.#pump();
    };
    this.#frame = requestAnimationFrame(tick);
  }

  stopClock(): void {
    cancelAnimationFrame(this.#frame);
    if (this.playing) this.#pending.steps = 0;
    this.playing = false;
    this.#changed();
  }

  /** Also gives up any replay. */
  pause(): void {
    this.target = undefined;
    this.stopClock();
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    this.#saveSoon();
  }

  /** Goes to another step, earlier or later. */
  seek(step: number): void {
    this.pause();
    [this.target, this.study] = [{ step, bits: 0 }, undefined];
    this.#pump();
  }

  step(unit: "steps" | "bits"): void {
    this.stopClock();
    this.#pending[unit]++;
    this.#pump();
  }

  beginStudy(name: string, file?: File): void {
    this.pause();
    if (this.trouble?.kind === "study") this.trouble = undefined;
    this.study = { name, step: 0, figures: [], done: false };
    this.#pending.study = [name, file];
    this.#pump();
  }

  show(view: View): void {
    this.#view = { ...this.#view, ...view };
    this.#pending.redraw = true;
    this.#pump();
  }

  stop(): void {
    this.#cancelQueuedCalls();
    this.#endWorker();
    this.pause();
    this.#pending = { steps: 0, bits: 0 };
  }

  /** They were meant for a run that is no more. */
  #cancelQueuedCalls(): void {
    for (const { cancel } of this.#queuedCalls.splice(0)) cancel(new Cancelled());
  }

  #endWorker(): void {
    this.#connection?.end();
    this.#connection = undefined;
    this.#live = false;
  }

  #call<T>(request: Request<T>): Promise<T> {
    this.#connection ??= new WorkerConnection(this.#startWorker(), (crash) => this.#fail(crash));
    return this.#connection.call(request);
  }

  #fail(error: Error): void {
    if (error instanceof Cancelled) return;
    const refusal = this.study?.done === false ? "study" : "refusal";
    this.trouble = { kind: error instanceof WorkerCrash ? "crash" : refusal, detail: error.message };
    this.study = undefined;
    if (error instanceof WorkerCrash) this.stop();
    else this.pause();
  }

  #saveSoon(): void {
    const save = async () => {
      const [began, { snapshot, checkpoint }] = [performance.now(), this];
      this.#saveTimer = undefined;
      const isSaved =
        snapshot && checkpoint && queryOf(checkpoint.run, checkpoint) === queryOf(snapshot.run, snapshot.position);
      if (!this.#live || this.loading || isSaved || !snapshot?.status.step) return;
      // Without a checkpoint the run can still be replayed, so a failure here is not the reader's concern.
      this.checkpoint = await this.ask((worker) => worker.save()).catch(() => checkpoint);
      this.#saveCost = performance.now() - began;
      this.#changed();
    };
    const wait = this.playing ? Math.max(SAVE_MS.playing, this.#saveCost / SAVE_MS.share) : SAVE_MS.paused;
    if (this.#live) this.#saveTimer ??= setTimeout(save, wait);
  }

  async #takeSnapshot(request: Promise<Snapshot>): Promise<void> {
    this.snapshot = await request;
    this.#live = true;
    const { status, position } = this.snapshot;
    const { target } = this;
    // A start may land beyond its target, on a saved model that gave no step.
    // So may a replay to more bits than the step has.
    const mustGoBack = target?.bits === 0 && isBefore(target, position) && !this.#starting;
    if (target && !mustGoBack && (status.done || !isBefore(position, target))) this.target = undefined;
    if (status.done && !this.#pending.start && !this.target) this.pause();
    this.#saveSoon();
  }

  /** An answer is dropped if the reader has moved on to something else meanwhile. */
  async #takeStudy(request: Promise<StudyState>): Promise<void> {
    const asked = this.study;
    const state = await request;
    if (this.study === asked) this.study = state;
  }

  #nextRequest(): Promise<void> | undefined {
    const [{ start, bits, redraw, study }, { target }] = [this.#pending, this];
    const [steps, view] = [Math.floor(this.#pending.steps), this.#view];
    if (start) {
      this.#pending.start = undefined;
      [this.#starting, this.target] = [true, start];
      return this.#takeSnapshot(this.#call((worker) => worker.start(start, view)));
    }
    if (this.#queuedCalls.length > 0) return this.#queuedCalls.shift()?.run();
    if (!this.#live) return undefined;
    if (document.hidden) {
      document.addEventListener("visibilitychange", this.#wake, { once: true });
      return undefined;
    }
    if (target)
      return this.#takeSnapshot(this.#call((worker) => worker.replay({ step: target.step, bits: target.bits }, view)));
    if (steps > 0 || bits > 0 || redraw) {
      if (steps + bits > 0 && !study && this.study?.done === false) this.study = undefined;
      this.#pending = { steps: this.#pending.steps - steps, bits: 0, study };
      return this.#takeSnapshot(
        this.#call((worker) => worker.advance({ steps, bits, withinFrame: this.playing }, view)),
      );
    }
    this.#pending.study = undefined;
    return this.study?.done === false
      ? this.#takeStudy(this.#call((worker) => worker.study(study?.[0], study?.[1])))
      : undefined;
  }

  async #pump(): Promise<void> {
    if (this.#busy) return this.#changed();
    for (let request = this.#nextRequest(); request; request = this.#nextRequest()) {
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
    }
    this.#changed();
  }
}
