// One toy's settings, kept solved by a worker that all the toys on a page share. Several views can show one state.
import type { Core } from "../protocol/toys.ts";
import type { WorkerApi } from "../protocol/worker-api.ts";
import { Cancelled, WorkerConnection, WorkerCrash } from "../protocol/worker-connection.ts";
import { startWorker } from "../run/start-worker.ts";
import { type ToyName, toyNamed } from "./index.ts";
import { defaultsOf, type Solved, type Toy, type ToySettings } from "./toy.ts";

const CRASHED = "The figure could not be worked out. Check your connection, and restart it.";

let shared: { connection: WorkerConnection<WorkerApi>; crashed?: boolean } | undefined;
let users = 0;

function endWorker(crashed: boolean): void {
  if (shared) shared.crashed = crashed;
  shared?.connection.end();
  shared = undefined;
}

export const core = (async (name, ...args) => {
  shared ??= { connection: new WorkerConnection<WorkerApi>(startWorker.full(), () => endWorker(true)) };
  const own = shared;
  return own.connection
    .call((worker) => worker.toy(name, args))
    .catch((error) => {
      if (error instanceof WorkerCrash && own === shared) endWorker(true);
      throw own.crashed ? new Error(CRASHED) : error;
    });
}) as Core;

/** Keeps the worker alive until the returned function is called. */
export function holdWorker(): () => void {
  users++;
  return () => {
    users--;
    // A view that is only being moved is put back before this runs.
    queueMicrotask(() => users === 0 && endWorker(false));
  };
}

/** Keeps the worker alive for one piece of work. */
export function withCore<Result>(work: (core: Core) => Promise<Result>): Promise<Result> {
  const release = holdWorker();
  return work(core).finally(release);
}

/** Sends a "change" event whenever what it shows may have changed. */
export class ToyState extends EventTarget {
  readonly name: ToyName;
  readonly toy: Toy;
  readonly initial: ToySettings;
  settings: ToySettings;
  /** The latest settings that have been solved. */
  solved: Solved | undefined;
  problem: string | undefined;
  /** The symbol that the reader is pointing at. */
  lit: string | undefined;
  /** How many steps have been taken since the start. */
  steps = 0;
  #solving: Promise<void> | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(name: ToyName, settings: ToySettings) {
    super();
    this.name = name;
    this.toy = toyNamed(name) as Toy;
    this.settings = this.initial = { ...defaultsOf(this.toy), ...settings };
  }

  get playing(): boolean {
    return this.#timer !== undefined;
  }

  get isSettled(): boolean {
    return this.solved?.settings === this.settings;
  }

  get canStep(): boolean {
    return this.solved !== undefined && this.toy.step?.(this.solved) !== undefined;
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
  }

  /** Solves other settings, and changes nothing here. */
  async solve(settings: ToySettings): Promise<Solved> {
    return { settings, report: await this.toy.solve(settings, core) };
  }

  /** Solves the present settings. While a slider is dragged, the ones in between are skipped. */
  refresh(): Promise<void> {
    const work = async () => {
      this.problem = undefined;
      try {
        while (!this.isSettled) {
          this.solved = await this.solve(this.settings);
          this.#changed();
        }
      } catch (error) {
        this.pause();
        if (!(error instanceof Cancelled)) this.problem = (error as Error).message;
      }
    };
    this.#solving ??= work().then(() => {
      this.#solving = undefined;
      if (this.problem || this.isSettled || users === 0) this.#changed();
      else return this.refresh();
    });
    return this.#solving;
  }

  /** A change by the reader. */
  set(change: Partial<ToySettings>): void {
    this.open({ ...this.settings, ...this.toy.follow?.(change), ...change } as ToySettings);
  }

  open(settings: ToySettings): void {
    this.settings = settings;
    this.refresh();
    this.#changed();
  }

  /** Makes a change that depends on the solution of the present settings. */
  async act(change: (solved: Solved) => Partial<ToySettings> | undefined): Promise<void> {
    while (!this.isSettled && !this.problem && users > 0) await this.refresh();
    const made = this.isSettled && change(this.solved as Solved);
    if (!made) return this.pause();
    this.steps++;
    this.open({ ...this.settings, ...made } as ToySettings);
  }

  step(): Promise<void> {
    return this.act((solved) => this.toy.step?.(solved));
  }

  play(): void {
    this.#timer ??= setInterval(() => this.isSettled && !document.hidden && this.step(), 1000 / (this.toy.speed ?? 1));
    this.step();
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#changed();
  }

  reset(): void {
    this.steps = 0;
    this.pause();
    this.open(this.initial);
  }

  light(symbol: string | undefined): void {
    this.lit = symbol;
    this.#changed();
  }
}
