// One import, from the page's side: its source, the reader's choices, and the work under way.
import { proxy, type Remote } from "comlink";
import type { FileReview, ImportApi, ImportOrigin, Recipe } from "../protocol/import.ts";
import { type ImportChoices, NO_CHOICES } from "../protocol/import-choices.ts";
import type { OwnData } from "../protocol/own-data.ts";
import { Cancelled, WorkerConnection, WorkerCrash } from "../protocol/worker-connection.ts";
import { importText as text } from "./text.ts";

export class ImportJob {
  source: Omit<Recipe, "version" | "choices"> | undefined;
  choices = NO_CHOICES;
  review: FileReview | undefined;
  /** The slow task that is under way, if any, and how much of it is done. */
  progress: { label: string; share: number } | undefined;
  /** Why the latest work failed. */
  problem: string | undefined;

  readonly #changed: () => void;
  #connection: WorkerConnection<ImportApi> | undefined;
  #reviewing = false;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  #call<T>(request: (worker: Remote<ImportApi>) => Promise<T>): Promise<T> {
    const start = () => new Worker(new URL("../worker/import.ts", import.meta.url), { type: "module" });
    this.#connection ??= new WorkerConnection(start(), (crash) => this.fail(crash));
    return this.#connection.call(request);
  }

  fail(error: Error): void {
    if (error instanceof WorkerCrash) this.end();
    const onPurpose = error instanceof Cancelled || error.name === "AbortError";
    if (!onPurpose) this.problem = error instanceof WorkerCrash ? text.crash : error.message;
    this.#changed();
  }

  /** Runs a slow task in the worker, with a progress bar. It returns nothing if the task fails or is cancelled. */
  async #work<T>(label: string, request: (worker: Remote<ImportApi>, report: (share: number) => void) => Promise<T>) {
    if (this.progress) await this.cancel();
    const progress = { label, share: 0 };
    const report = proxy((share: number) => {
      progress.share = share;
      this.#changed();
    });
    this.progress = progress;
    this.problem = undefined;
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
  async open(name: string, origin: ImportOrigin, choices = NO_CHOICES): Promise<boolean> {
    if (!(await this.#work(text.surveying(name), (worker, report) => worker.open(origin, report)))) return false;
    this.source = { name, origin };
    this.review = undefined;
    await this.choose(choices, NO_CHOICES);
    return true;
  }

  /** Opens another sheet of the same workbook. */
  async openSheet(sheet: string): Promise<void> {
    if (this.source && "file" in this.source.origin)
      await this.open(this.source.name, { ...this.source.origin, sheet });
  }

  async setLabels(file: File | undefined): Promise<void> {
    const done = await this.#work(text.surveying(file?.name ?? ""), (worker, report) => worker.setLabels(file, report));
    if (done && this.source) this.source.labels = file;
    await this.choose({});
  }

  /**
   * Changes some choices and previews the result. If they change again meanwhile, only the latest are previewed next.
   */
  async choose(change: Partial<ImportChoices>, base = this.choices): Promise<void> {
    this.choices = { ...base, ...change };
    this.#changed();
    if (this.#reviewing) return;
    this.#reviewing = true;
    try {
      for (let seen: ImportChoices | undefined; seen !== this.choices; ) {
        const choices = this.choices;
        this.review = await this.#call((worker) => worker.review(choices));
        seen = choices;
      }
    } catch (error) {
      this.fail(error as Error);
    }
    this.#reviewing = false;
    this.#changed();
  }

  async read(): Promise<{ own: OwnData; review: FileReview } | undefined> {
    const name = this.source?.name ?? "";
    const { choices } = this;
    return (await this.#work(text.reading(name), (worker, report) => worker.read(choices, name, report)))?.result;
  }

  cancel(): Promise<void> {
    return this.#call((worker) => worker.cancel());
  }

  /** Closes the source and ends the worker, which frees the memory that reading took. */
  end(): void {
    this.#connection?.end();
    this.#connection = this.source = this.review = undefined;
  }
}
