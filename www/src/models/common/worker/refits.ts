// Independent fits, spread over workers that share no memory.
import { Dataset, Hamming, Hfm } from "hidden-bits";
import { modelOptions, type RunSettings } from "../../../protocol/settings.ts";
import type { Matrix } from "../../../protocol/snapshot.ts";
import { WorkerLink } from "../../../protocol/worker-connection.ts";
import { helpers, loadCore } from "../../../session/platform.ts";
import { matrix } from "../../../session/session.ts";
import type { Context } from "./study.ts";

/** A helper works this long and then waits to be asked again, so that a study that is left takes no CPU. */
const SLICE_MS = 100;

export interface Report {
  done: boolean;
  /** A Hamming Machine's samples so far. */
  trace?: Float64Array;
  /** An HFM's figures, once it is done. */
  fit?: { joint: number; heldOut?: number; divergence: number; latents: Float32Array };
}

let held: { model: Hamming | Hfm; heldOut?: Dataset } | undefined;

const datasetOf = ({ values, rows, columns }: Matrix) => Dataset.fromArray(values, rows, columns);

export const helperApi = {
  async beginRefit(settings: RunSettings, rows: Matrix, heldOut?: Matrix): Promise<void> {
    await loadCore();
    for (const owner of [held?.model, held?.heldOut]) owner?.free();
    // The helpers would only queue for one GPU.
    const [data, options] = [datasetOf(rows), modelOptions({ ...settings, backend: "cpu" })];
    held = {
      model: new (settings.model === "hfm" ? Hfm : Hamming)(data, options),
      heldOut: heldOut && datasetOf(heldOut),
    };
    data.free();
  },

  async advanceRefit(): Promise<Report> {
    if (!held) throw new Error("No refit has begun.");
    const [{ model, heldOut }, deadline] = [held, performance.now() + SLICE_MS];
    let done = false;
    while (!done && performance.now() < deadline) done = (await model.step()).done;
    if (model instanceof Hamming) return { done, trace: model.trace() };
    if (!done) return { done };
    const [{ joint }, { divergence }] = [model.status(), model.occupancy()];
    return {
      done,
      fit: { joint, divergence, latents: model.latents(), heldOut: heldOut && (await model.likelihood(heldOut)).joint },
    };
  },
};

/** Yields every fit's latest report whenever one of them changes. */
export async function* refitting({ own }: Context, runs: RunSettings[], data: Dataset, heldOut?: Dataset) {
  const [rows, others] = [matrix(data.values(), data.columns), heldOut && matrix(heldOut.values(), data.columns)];
  const reports: Report[] = runs.map(() => ({ done: false }));
  const waiting = [...runs.entries()];
  async function* work(): AsyncGenerator<void> {
    const helper = new WorkerLink<typeof helperApi>(helpers.start(), reportError);
    own({ free: () => helper.end() });
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, settings] = next;
      await helper.call((remote) => remote.beginRefit(settings, rows, others));
      while (!reports[index]?.done) {
        reports[index] = await helper.call((remote) => remote.advanceRefit());
        yield;
      }
    }
  }
  const busy = new Map<AsyncGenerator<void>, Promise<[AsyncGenerator<void>, IteratorResult<void>]>>();
  const ask = (helper: AsyncGenerator<void>) => {
    const answer = helper.next().then((result): [typeof helper, typeof result] => [helper, result]);
    // Helpers that are ended in the middle of a slice are never waited for.
    answer.catch(() => {});
    busy.set(helper, answer);
  };
  for (const _ of runs.slice(0, helpers.most)) ask(work());
  while (busy.size > 0) {
    const [helper, { done }] = await Promise.race(busy.values());
    if (done) busy.delete(helper);
    else ask(helper);
    yield reports;
  }
}
