// Keeps a page's run in the address bar, and its model in the browser's storage.
import type { Preset } from "../player/preset.ts";
import { readLink } from "../player/read-link.ts";
import { fileId, queryOf } from "../protocol/link.ts";
import { afresh, isBefore, type Opening } from "../protocol/run.ts";
import { storage } from "../storage/storage.ts";

/** Safari refuses more than a hundred changes of address in thirty seconds. */
const ADDRESS_MS = 350;

/** Dragging a slider makes one entry in the history, not dozens. */
const withoutSliders = (run: string) => run.replace(/&(noise|missing)=[^&]*/g, "");

export interface Arrival {
  opening: Opening;
  problems: string[];
  /** On a page opened without a run: the address of the work last done there. */
  earlier?: string;
}

export class Keeper {
  readonly #page: string;
  /** The run that the current entry of the history holds. */
  #run = "";
  #sliding = false;
  #pending: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saved: Uint8Array | undefined;
  #file: File | undefined;

  constructor(page: string) {
    this.#page = page;
  }

  async arrive(query: string, preset: Preset): Promise<Arrival> {
    const [link, work] = await Promise.all([readLink(query, preset), storage.get(`work:${this.#page}`)]);
    const { opening = afresh(preset.settings), problems } = link;
    this.#run = query === "" ? "" : queryOf(opening.run);
    this.#file = opening.run.settings.file;
    if (work?.run === this.#run && !isBefore(opening, work))
      return { opening: { ...opening, saved: work.saved }, problems };
    if (query !== "" || !work) return { opening, problems };
    const address = `#${this.#page}?${work.run}&step=${work.step}&bits=${work.bits}`;
    return { opening, problems, earlier: address };
  }

  address(place: Opening): string {
    return `#${this.#page}?${queryOf(place.run, place)}`;
  }

  /** Another run takes a new entry in the history. Another step in the same one does not. */
  follow(place: Opening): void {
    const run = queryOf(place.run);
    if (run !== this.#run) {
      const sliding = withoutSliders(run) === withoutSliders(this.#run);
      if (!(sliding && this.#sliding)) {
        this.#write();
        history.pushState(null, "", this.address(place));
      }
      [this.#run, this.#sliding] = [run, sliding];
    }
    this.#pending = this.address(place);
    if (this.#timer === undefined) this.#write();
    const { file, dataset } = place.run.settings;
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

  keep({ run, step, bits, saved }: Opening): void {
    if (!saved || saved === this.#saved) return;
    this.#saved = saved;
    storage.set(`work:${this.#page}`, { version: 1, run: queryOf(run), step, bits, saved });
  }

  /** Must be called when the reader moves to another address. */
  leave(): void {
    this.#pending = undefined;
  }
}
