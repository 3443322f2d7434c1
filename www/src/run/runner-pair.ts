// Drives a run and, in a comparison, a second run on the same data and seed, as if they were one.
import { queryOf } from "../protocol/link.ts";
import { type RunPoint, startOf, versusStepOf } from "../protocol/run.ts";
import { comparedSettings, type RunSettings } from "../protocol/settings.ts";
import type { WorkerLike } from "../protocol/worker-connection.ts";
import { FULL_SPEED } from "./clock.ts";
import { Runner } from "./runner.ts";

/** Stands for a run without edits, as a second run always is. */
const keyOf = (settings?: RunSettings) => settings && queryOf({ settings, edits: [] });

export class RunnerPair {
  readonly first: Runner;
  second: Runner | undefined;
  readonly #makeRunner: () => Runner;
  /** The second run that was last asked for. */
  #secondKey: string | undefined;
  #secondPace = 1;

  constructor(startWorker: () => WorkerLike, changed: () => void) {
    this.#makeRunner = () =>
      new Runner(startWorker, () => {
        this.#dropReplacedSecond();
        changed();
      });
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
    return this.#withSecond(this.first.point);
  }

  /** The first run as it was last saved, with where the second stands. */
  get checkpoint(): RunPoint | undefined {
    return this.#withSecond(this.first.checkpoint);
  }

  #withSecond(point: RunPoint | undefined): RunPoint | undefined {
    const second = this.second?.point;
    const belongs = point && second && keyOf(comparedSettings(point.run.settings)) === keyOf(second.run.settings);
    return belongs ? { ...point, versusStep: second.step, versusSaved: second.saved } : point;
  }

  get speed(): number {
    return this.first.speed;
  }

  set speed(speed: number) {
    this.first.speed = speed;
    // Below a step a second the reader is following each phase, on both sides.
    if (this.second) this.second.speed = speed < 1 ? speed : Math.min(speed * this.#secondPace, FULL_SPEED);
  }

  /** How many steps the second run plays for each step of the first. */
  set secondPace(pace: number) {
    this.#secondPace = pace;
    this.speed = this.first.speed;
  }

  open(point: RunPoint): void {
    this.first.open(point);
    this.#openSecond(point.run.settings, versusStepOf(point), point.versusSaved);
    if (this.first.playing) this.second?.play();
  }

  /** Starts a new first run. If the second is not affected, it keeps its fit, and the first is brought to its step. */
  restart(settings: RunSettings): void {
    const { second } = this;
    if (!second || second.trouble || !this.#hasSecondOf(settings)) this.open(startOf(settings));
    else this.first.open({ ...startOf(settings), step: (second.target ?? second.point)?.step ?? 0 });
  }

  #hasSecondOf(settings: RunSettings): boolean {
    return keyOf(comparedSettings(settings)) === this.#secondKey;
  }

  #openSecond(settings: RunSettings, step: number, saved?: Uint8Array): void {
    const compared = comparedSettings(settings);
    if (!compared) this.second?.stop();
    this.#secondKey = keyOf(compared);
    this.second = compared && (this.second ?? this.#makeRunner());
    this.second?.open({ ...startOf(compared ?? settings), step, saved });
    this.speed = this.first.speed;
  }

  /** A runner whose new run fails to start is left with the one before, which must not pass for the new one. */
  #dropReplacedSecond(): void {
    const { second } = this;
    if (!second?.trouble || second.loading || !second.snapshot) return;
    if (keyOf(second.snapshot.run.settings) === this.#secondKey) return;
    second.snapshot = undefined;
    second.stop();
  }

  /** After a new first run has been refused, takes the second back to the one that goes with the old first. */
  restoreSecond(): void {
    const { point } = this.first;
    if (point && !this.#hasSecondOf(point.run.settings)) this.#openSecond(point.run.settings, point.step);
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

  /**
   * Pauses both runs. If two of one model have drifted apart while playing, the slower is replayed up to the other's
   * step. Different models stay where they are, since their steps are not alike.
   */
  pause(): void {
    const [first, second] = this.both.map(({ snapshot }) => snapshot?.settings.model);
    const drifted = second && second === first && this.playing;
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
    for (const runner of this.both) if (runner.holdsRun || runner.loading) runner.seek(step);
  }

  stop(): void {
    for (const runner of this.both) runner.stop();
  }
}
