// Drives a run and, in a comparison, a second run on the same data and seed, as if they were one.
import { type RunPoint, startOf } from "../protocol/run.ts";
import { comparedSettings, type RunSettings } from "../protocol/settings.ts";
import type { WorkerLike } from "../protocol/worker-connection.ts";
import { Runner } from "./runner.ts";

export class RunnerPair {
  readonly first: Runner;
  second: Runner | undefined;
  readonly #makeRunner: () => Runner;

  constructor(startWorker: () => WorkerLike, changed: () => void) {
    this.#makeRunner = () => new Runner(startWorker, changed);
    this.first = this.#makeRunner();
  }

  get both(): Runner[] {
    return this.second ? [this.first, this.second] : [this.first];
  }

  get playing(): boolean {
    return this.both.some((runner) => runner.playing);
  }

  get canStep(): boolean {
    return this.both.some((runner) => runner.canStep);
  }

  get loading(): boolean {
    return this.both.some((runner) => runner.loading);
  }

  get trouble() {
    return this.first.trouble ?? this.second?.trouble;
  }

  /** The greater of the two runs' steps. For a run that is being replayed, the step that it is going to counts. */
  get step(): number {
    return Math.max(...this.both.map((runner) => runner.point?.step ?? 0));
  }

  get furthest(): number {
    return Math.max(this.step, ...this.both.map((runner) => runner.snapshot?.furthest ?? 0));
  }

  get point(): RunPoint | undefined {
    const { point } = this.first;
    return point && { ...point, step: this.step };
  }

  get speed(): number {
    return this.first.speed;
  }

  set speed(speed: number) {
    for (const runner of this.both) runner.speed = speed;
  }

  open(point: RunPoint): void {
    this.first.open(point);
    this.#openSecond(point.run.settings, point.step);
    if (this.first.playing) this.second?.play();
  }

  #openSecond(settings: RunSettings, step: number): void {
    const compared = comparedSettings(settings);
    if (!compared) this.second?.stop();
    this.second = compared && (this.second ?? this.#makeRunner());
    this.second?.open({ ...startOf(compared ?? settings), step });
    this.speed = this.first.speed;
  }

  /**
   * Starts, changes or ends the second run, and leaves the first as it is. The second is brought to the first's step,
   * and then plays on if the first is playing or has ended.
   */
  compareWith({ run, step }: RunPoint, versus: RunSettings["versus"]): Promise<void> {
    const plays = this.playing || !this.first.canStep;
    this.#openSecond({ ...run.settings, versus }, step);
    if (plays) this.play();
    return this.first.compareWith(versus);
  }

  play(): void {
    for (const runner of this.both) if (runner.canStep) runner.play();
  }

  /** Pauses both runs. If they have drifted apart while playing, the slower one is replayed up to the other's step. */
  pause(): void {
    const drifted = this.second && this.playing;
    const { step } = this;
    for (const runner of this.both) runner.pause();
    if (drifted) this.seek(step);
  }

  /** Like `pause`, except that a replay under way goes on to its target. */
  pauseAfterReplay(): void {
    if (!this.loading) this.pause();
    else for (const runner of this.both) runner.stopClock();
  }

  advance(unit: "steps" | "bits"): void {
    if (this.playing) this.pause();
    for (const runner of this.both) runner.step(unit);
  }

  seek(step: number): void {
    for (const runner of this.both) runner.seek(step);
  }

  stop(): void {
    for (const runner of this.both) runner.stop();
  }
}
