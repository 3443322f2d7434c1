// One import, from the page's side: its source, the reader's choices, and the work under way.
import { proxy, type Remote } from "comlink";
import { type Choices, NO_CHOICES } from "../protocol/import-choices.ts";
import type { OwnData } from "../protocol/own-data.ts";
import { Crash, Ended, WorkerLink } from "../protocol/worker-connection.ts";
import type { ImportApi, Look, Origin } from "../worker/import.ts";
import { importText as text } from "./text.ts";

/** How a data set was read, so that it can be read again another way. */
export interface Recipe {
  version: 1;
  name: string;
  origin: Origin;
  labels?: File;
  choices: Choices;
}

export class ImportJob {
  source: Omit<Recipe, "version" | "choices"> | undefined;
  choices = NO_CHOICES;
  look: Look | undefined;
  /** The long work under way. */
  progress: { label: string; share: number } | undefined;
  /** Why the latest work failed. */
  problem: string | undefined;

  readonly #changed: () => void;
  #link: WorkerLink<ImportApi> | undefined;
  #looking = false;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  #call<T>(request: (worker: Remote<ImportApi>) => Promise<T>): Promise<T> {
    const start = () => new Worker(new URL("../worker/import.ts", import.meta.url), { type: "module" });
    this.#link ??= new WorkerLink(start(), (crash) => this.fail(crash));
    return this.#link.call(request);
  }

  fail(error: Error): void {
    if (error instanceof Crash) this.end();
    const onPurpose = error instanceof Ended || error.name === "AbortError";
    if (!onPurpose) this.problem = error instanceof Crash ? text.crash : error.message;
    this.#changed();
  }

  /** Gives nothing if the work fails or is cancelled. */
  async #work<T>(label: string, request: (worker: Remote<ImportApi>, report: (share: number) => void) => Promise<T>) {
    if (this.progress) await this.cancel();
    const progress = { label, share: 0 };
    const report = proxy((share: number) => {
      progress.share = share;
      this.#changed();
    });
    [this.progress, this.problem] = [progress, undefined];
    this.#changed();
    try {
      return { result: await this.#call((worker) => request(worker, report)) };
    } catch (error) {
      this.fail(error as Error);
      return undefined;
    } finally {
      if (this.progress === progress) this.progress = undefined;
      this.#changed();
    }
  }

  /** Returns whether the source could be read. */
  async open(name: string, origin: Origin, choices = NO_CHOICES): Promise<boolean> {
    if (!(await this.#work(text.surveying(name), (worker, report) => worker.open(origin, report)))) return false;
    [this.source, this.look] = [{ name, origin }, undefined];
    await this.choose(choices, NO_CHOICES);
    return true;
  }

  async setLabels(file: File | undefined): Promise<void> {
    const done = await this.#work(text.surveying(file?.name ?? ""), (worker, report) => worker.setLabels(file, report));
    if (done && this.source) this.source.labels = file;
    await this.choose({});
  }

  /** Looks again, passing over any choices that were overtaken meanwhile. */
  async choose(change: Partial<Choices>, base = this.choices): Promise<void> {
    this.choices = { ...base, ...change };
    this.#changed();
    if (this.#looking) return;
    this.#looking = true;
    try {
      for (let seen: Choices | undefined; seen !== this.choices; ) {
        const choices = this.choices;
        this.look = await this.#call((worker) => worker.look(choices));
        seen = choices;
      }
    } catch (error) {
      this.fail(error as Error);
    }
    this.#looking = false;
    this.#changed();
  }

  async read(): Promise<OwnData | undefined> {
    const name = this.source?.name ?? "";
    return (await this.#work(text.reading(name), (worker, report) => worker.read(this.choices, name, report)))?.result;
  }

  cancel(): Promise<void> {
    return this.#call((worker) => worker.cancel());
  }

  /** Lets go of the source, and of the memory that reading it took. */
  end(): void {
    this.#link?.end();
    this.#link = this.source = this.look = undefined;
  }
}
