// Runs independent fits for a study, spread over further workers. The workers share no memory, so rows are copied.
import type { Dataset } from "hidden-bits";
import { type Matrix, matrix } from "../../../protocol/matrix.ts";
import type { RunSettings } from "../../../protocol/settings.ts";
import { WorkerConnection } from "../../../protocol/worker-connection.ts";
import { workerPool } from "../../../session/platform.ts";
import type { Context } from "./study.ts";

export interface RefitReport<Result> {
  done: boolean;
  /** What the model's `refitResult` makes of the fit so far. */
  result?: Result;
}

/** The calls that a study makes to one of the further workers. */
export interface RefitApi<Result = unknown> {
  beginRefit(settings: RunSettings, rows: Matrix, heldOut?: Matrix): Promise<void>;
  advanceRefit(): Promise<RefitReport<Result>>;
}

const copyOf = (data: Dataset) => matrix(data.values(), data.columns);

/**
 * Fits one model for each of `runs`, and yields the latest reports of them all whenever one changes.
 * `Result` is what `refitResult` returns in the definition of their model.
 */
export async function* refitInParallel<Result>(
  { freeLater }: Context,
  runs: RunSettings[],
  data: Dataset,
  heldOut?: Dataset,
): AsyncGenerator<RefitReport<Result>[]> {
  const rows = copyOf(data);
  const heldOutRows = heldOut && copyOf(heldOut);
  const reports: RefitReport<Result>[] = runs.map(() => ({ done: false }));
  const waiting = [...runs.entries()];

  /** Starts a worker, which takes waiting runs one after another. It yields after each report. */
  async function* work(): AsyncGenerator<void> {
    const worker = new WorkerConnection<RefitApi<Result>>(workerPool.start(), reportError);
    freeLater({ free: () => worker.end() });
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, settings] = next;
      await worker.call((remote) => remote.beginRefit(settings, rows, heldOutRows));
      while (!reports[index]?.done) {
        reports[index] = await worker.call((remote) => remote.advanceRefit());
        yield;
      }
    }
  }

  type Job = AsyncGenerator<void>;
  const busy = new Map<Job, Promise<{ job: Job; done?: boolean }>>();
  const resume = (job: Job) => {
    const answer = job.next().then(({ done }) => ({ job, done }));
    // If the study is cancelled, this promise rejects when nothing awaits it. That must not count as a crash.
    answer.catch(() => {});
    busy.set(job, answer);
  };
  for (const _ of runs.slice(0, workerPool.most)) resume(work());
  while (busy.size > 0) {
    const { job, done } = await Promise.race(busy.values());
    if (done) busy.delete(job);
    else resume(job);
    yield reports;
  }
}
