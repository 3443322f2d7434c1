// Independent fits, spread over workers that share no memory.
import { Dataset, Hamming, Hfm } from "hidden-bits";
import { modelOptions, type RunSettings } from "../../../protocol/settings.ts";
import type { Matrix } from "../../../protocol/snapshot.ts";
import { WorkerConnection } from "../../../protocol/worker-connection.ts";
import { loadCore, workerPool } from "../../../session/platform.ts";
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

export const refitApi = {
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
export async function* refitInParallel({ own }: Context, runs: RunSettings[], data: Dataset, heldOut?: Dataset) {
  const [rows, others] = [matrix(data.values(), data.columns), heldOut && matrix(heldOut.values(), data.columns)];
  const reports: Report[] = runs.map(() => ({ done: false }));
  const waiting = [...runs.entries()];
  async function* work(): AsyncGenerator<void> {
    const worker = new WorkerConnection<typeof refitApi>(workerPool.start(), reportError);
    own({ free: () => worker.end() });
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, settings] = next;
      await worker.call((remote) => remote.beginRefit(settings, rows, others));
      while (!reports[index]?.done) {
        reports[index] = await worker.call((remote) => remote.advanceRefit());
        yield;
      }
    }
  }
  const busy = new Map<AsyncGenerator<void>, Promise<[AsyncGenerator<void>, IteratorResult<void>]>>();
  const ask = (worker: AsyncGenerator<void>) => {
    const answer = worker.next().then((result): [typeof worker, typeof result] => [worker, result]);
    // Helpers that are ended in the middle of a slice are never waited for.
    answer.catch(() => {});
    busy.set(worker, answer);
  };
  for (const _ of runs.slice(0, workerPool.most)) ask(work());
  while (busy.size > 0) {
    const [worker, { done }] = await Promise.race(busy.values());
    if (done) busy.delete(worker);
    else ask(worker);
    yield reports;
  }
}
