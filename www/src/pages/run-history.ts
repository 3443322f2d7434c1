// Keeps a page's run in the address bar, and its model in the browser's storage.
import type { Preset } from "../player/preset.ts";
import { readLink } from "../player/read-link.ts";
import { fileId, linkTo, queryOf } from "../protocol/link.ts";
import { type RunPoint, startOf } from "../protocol/run.ts";
import { keepRun, keptModels } from "../storage/kept-runs.ts";
import { storage } from "../storage/storage.ts";

/** Safari refuses more than a hundred changes of address in thirty seconds. */
const ADDRESS_MS = 350;

/** Runs that differ only in a slider's setting share one entry in the history, or a drag would make dozens. */
const withoutSliders = (run: string) => run.replace(/&(noise|missing)=[^&]*/g, "");

export interface Entry {
  point: RunPoint;
  problems: string[];
}

export class RunHistory {
  readonly #page: string;
  /** The run that the current entry of the history holds. */
  #run = "";
  #sliding = false;
  #pending: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stored: Pick<RunPoint, "saved" | "versusSaved"> = {};
  #file: File | undefined;

  constructor(page: string) {
    this.#page = page;
  }

  async enter(query: string, preset: Preset): Promise<Entry> {
    const { point = startOf(preset.settings), problems } = await readLink(query, preset);
    this.#run = query === "" ? "" : queryOf(point.run);
    this.#file = point.run.settings.file;
    return { point: { ...point, ...(await keptModels(this.#page, { ...point, run: this.#run })) }, problems };
  }

  address(point: RunPoint): string {
    return `#${this.#page}?${linkTo(point.run, point)}`;
  }

  /** Updates the address. A different run gets a new entry in the history, and a new step of the same run does not. */
  follow(point: RunPoint): void {
    const run = queryOf(point.run);
    if (run !== this.#run) {
      const sliding = withoutSliders(run) === withoutSliders(this.#run);
      if (!(sliding && this.#sliding)) {
        this.#write();
        history.pushState(null, "", this.address(point));
      }
      this.#run = run;
      this.#sliding = sliding;
    }
    this.#pending = this.address(point);
    if (this.#timer === undefined) this.#write();
    const { file, dataset } = point.run.settings;
    if (file && fileId(file) !== (this.#file && fileId(this.#file))) {
      storage.set(`file:${dataset}:${fileId(file)}`, { version: 1, file });
    }
    this.#file = file;
  }

  #write(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#pending === undefined || this.#pending === location.hash) return;
    history.replaceState(null, "", this.#pending);
    this.#timer = setTimeout(() => this.#write(), ADDRESS_MS);
  }

  /** Returns nothing if the point's models have been stored already. */
  store({ run, step, bits, versusStep, saved, versusSaved }: RunPoint): Promise<void> | undefined {
    const isNew = saved !== this.#stored.saved || (versusSaved && versusSaved !== this.#stored.versusSaved);
    if (!saved || !isNew) return undefined;
    this.#stored = { saved, versusSaved };
    return keepRun(this.#page, { version: 1, run: queryOf(run), step, bits, versusStep, saved, versusSaved });
  }

  /** Call this when the reader moves to another address, so that a delayed update does not overwrite it. */
  leave(): void {
    this.#pending = undefined;
  }
}
