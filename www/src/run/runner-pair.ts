// A run, and perhaps a second one beside it on the same data and seed, under one transport.
import { afresh, type Opening } from "../protocol/run.ts";
import { rivalOf } from "../protocol/settings.ts";
import type { View } from "../protocol/snapshot.ts";
import type { WorkerLike } from "../protocol/worker-connection.ts";
import { Runner } from "./runner.ts";

export class Pair {
  readonly first: Runner;
  second: Runner | undefined;
  readonly #makeRunner: () => Runner;
  #view: View = {};

  constructor(startWorker: () => WorkerLike, changed: () => void) {
    this.#makeRunner = () => new Runner(startWorker, changed);
    this.first = this.#makeRunner();
  }

  get #both(): Runner[] {
    return this.second ? [this.first, this.second] : [this.first];
  }

  get playing(): boolean {
    return this.#both.some((runner) => runner.playing);
  }

  get canStep(): boolean {
    return this.#both.some((runner) => runner.canStep);
  }

  get loading(): boolean {
    return this.#both.some((runner) => runner.loading);
  }

  get trouble() {
    return this.first.trouble ?? this.second?.trouble;
  }

  /** The step of whichever is further on, or is being sent further. */
  get step(): number {
    return Math.max(...this.#both.map((runner) => runner.place?.step ?? 0));
  }

  get furthest(): number {
    return Math.max(this.step, ...this.#both.map((runner) => runner.snapshot?.furthest ?? 0));
  }

  get place(): Opening | undefined {
    const { place } = this.first;
    return place && { ...place, step: this.step };
  }

  get speed(): number {
    return this.first.speed;
  }

  set speed(speed: number) {
    for (const runner of this.#both) runner.speed = speed;
  }

  open(opening: Opening): void {
    this.first.open(opening);
    const rival = rivalOf(opening.run.settings);
    if (!rival) this.second?.stop();
    this.second = rival && (this.second ?? this.#makeRunner());
    this.second?.open({ ...afresh(rival ?? opening.run.settings), step: opening.step });
    this.second?.show({ generated: this.#view.generated });
    this.speed = this.first.speed;
    if (this.first.playing) this.second?.play();
  }

  play(): void {
    for (const runner of this.#both) if (runner.canStep) runner.play();
  }

  /** The slower of the two then catches up. */
  pause(): void {
    const [drifted, { step }] = [this.second && this.playing, this];
    for (const runner of this.#both) runner.pause();
    if (drifted) this.seek(step);
  }

  /** Pauses, but lets a replay under way arrive. */
  rest(): void {
    if (!this.loading) this.pause();
    else for (const runner of this.#both) runner.stopClock();
  }

  advance(unit: "steps" | "bits"): void {
    if (this.playing) this.pause();
    for (const runner of this.#both) runner.step(unit);
  }

  seek(step: number): void {
    for (const runner of this.#both) runner.seek(step);
  }

  show(view: View): void {
    this.#view = { ...this.#view, ...view };
    this.first.show(view);
  }

  stop(): void {
    for (const runner of this.#both) runner.stop();
  }
}
