// Drives a run from the page: the clock, the queue of requests and the worker's life.
import type { RunSettings } from "./settings.ts";
import type { Snapshot, View } from "./snapshot.ts";
import type { StudyName, StudyState } from "./studies.ts";
import { Crash, Ended, WorkerLink } from "./worker-link.ts";

export const FULL_SPEED = 1000;
/** A restart waits this long for the step under way, and then replaces the worker. */
const RESTART_WAIT_MS = 300;
const STALL_MS = 20_000;

export interface Trouble {
  kind: "crash" | "stall" | "refusal" | "study";
  detail: string;
}

export class Runner {
  snapshot: Snapshot | undefined;
  study: StudyState | undefined;
  trouble: Trouble | undefined;
  playing = false;
  /** In steps a second. */
  speed = 1;

  readonly #changed: () => void;
  #link: WorkerLink | undefined;
  #view: View = {};
  /** The requests that the worker has not yet been given. */
  #due: { start?: [RunSettings, File?]; study?: [StudyName, File?]; steps: number; bits: number; redraw: boolean } = {
    steps: 0,
    bits: 0,
    redraw: false,
  };
  #starting = false;
  #busy = false;
  #frame = 0;
  #restartTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get loading(): boolean {
    return this.#starting || this.#due.start !== undefined;
  }

  /** Whether there is a live run that has steps left. */
  get canStep(): boolean {
    return this.loading || (this.#link !== undefined && this.snapshot?.status.done === false);
  }

  start(settings: RunSettings, file?: File): void {
    this.trouble = this.study = undefined;
    this.#due = { start: [settings, file], steps: 0, bits: 0, redraw: false };
    if (this.#busy) this.#restartTimer ??= setTimeout(() => this.#endWorker(), RESTART_WAIT_MS);
    this.#pump();
  }

  play(): void {
    this.pause();
    this.playing = true;
    let before: number | undefined;
    const tick = (now: number) => {
      // Steps that the worker cannot keep up with are dropped, so that Pause has no backlog.
      const owed = this.#due.steps + (this.speed * (now - (before ?? now))) / 1000;
      if (!this.loading)
        this.#due.steps = this.speed >= FULL_SPEED ? Number.MAX_SAFE_INTEGER : Math.min(owed, 1 + this.speed / 10);
      before = now;
      this.#frame = requestAnimationFrame(tick);
      if (this.#due.steps >= 1) this.#pump();
    };
    this.#frame = requestAnimationFrame(tick);
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    if (this.playing) this.#due.steps = 0;
    this.playing = false;
    this.#changed();
  }

  step(unit: "steps" | "bits"): void {
    this.pause();
    this.#due[unit]++;
    this.#pump();
  }

  beginStudy(name: StudyName, file?: File): void {
    this.pause();
    if (this.trouble?.kind === "study") this.trouble = undefined;
    this.study = { name, step: 0, figures: [], done: false };
    this.#due.study = [name, file];
    this.#pump();
  }

  show(view: View): void {
    this.#view = view;
    this.#due.redraw = true;
    this.#pump();
  }

  stop(): void {
    this.pause();
    this.#due = { steps: 0, bits: 0, redraw: false };
    this.#endWorker();
  }

  #endWorker(): void {
    this.#link?.end();
    this.#link = undefined;
  }

  #fail(error: Error): void {
    if (error instanceof Ended) return;
    const refusal = this.study?.done === false ? "study" : "refusal";
    this.trouble = { kind: error instanceof Crash ? "crash" : refusal, detail: error.message };
    this.study = undefined;
    if (error instanceof Crash) this.stop();
    else this.pause();
  }

  async #takeSnapshot(request: Promise<Snapshot>): Promise<void> {
    this.snapshot = await request;
    if (this.snapshot.status.done && !this.#due.start) this.pause();
  }

  /** An answer is dropped if the reader has moved on to something else meanwhile. */
  async #takeStudy(request: Promise<StudyState>): Promise<void> {
    const asked = this.study;
    const state = await request;
    if (this.study === asked) this.study = state;
  }

  #nextRequest(): Promise<void> | undefined {
    const { start, bits, redraw, study } = this.#due;
    const [steps, view] = [Math.floor(this.#due.steps), this.#view];
    if (start) {
      this.#due.start = undefined;
      this.#starting = true;
      this.#link ??= new WorkerLink((crash) => this.#fail(crash));
      return this.#takeSnapshot(this.#link.call((worker) => worker.start(view, ...start)));
    }
    if (!this.snapshot || !this.#link) return undefined;
    if (steps > 0 || bits > 0 || redraw) {
      if (steps + bits > 0 && !study && this.study?.done === false) this.study = undefined;
      this.#due = { steps: this.#due.steps - steps, bits: 0, redraw: false, study };
      return this.#takeSnapshot(
        this.#link.call((worker) => worker.advance({ steps, bits, hurry: this.playing }, view)),
      );
    }
    this.#due.study = undefined;
    return this.study?.done === false
      ? this.#takeStudy(this.#link.call((worker) => worker.study(study?.[0], study?.[1])))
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
