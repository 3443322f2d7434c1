// The studies that compare models or sizes. Their trials are spread over further workers, one for each core.
import { Comparison, type ComparisonOptions, type Question, type TrialId } from "hidden-bits";
import { type Matrix, matrix } from "../../../protocol/matrix.ts";
import { settingOf } from "../../../protocol/settings.ts";
import { WorkerConnection } from "../../../protocol/worker-connection.ts";
import { workerPool } from "../../../session/platform.ts";
import type { Context, Study } from "./study.ts";
import { text } from "./text.ts";

/** A comparison uses a random sample of the rows if they have more cells than this, so that it takes about a minute of one core. */
const SAMPLE = { cells: 300_000, fewestRows: 300, mostRows: 5000 };
const MIN_CELLS = 100;

/** The calls that a comparison makes to one of the further workers. */
export interface TrialApi {
  beginComparison(rows: Matrix & { questions: Question[] }, options: ComparisonOptions): Promise<void>;
  /** Works on a trial for a moment. Once it has ended, gives its scores. */
  advanceTrial(trial: TrialId): Promise<Float64Array | undefined>;
}

type Helper = WorkerConnection<TrialApi>;

async function* compare(context: Context, families?: ComparisonOptions["families"]): ReturnType<Study> {
  const { source, settings, freeLater } = context;
  if (source.data.rows * source.data.columns - source.data.missingCells < MIN_CELLS)
    throw new Error(text.tooFewCells(MIN_CELLS));
  const seed = settingOf(settings, "seed");
  const mostRows = Math.min(
    Math.max(Math.floor(SAMPLE.cells / source.data.columns), SAMPLE.fewestRows),
    SAMPLE.mostRows,
  );
  const options = { families, seed, rows: mostRows };
  const comparison = freeLater(new Comparison(source.data, options));
  // Each helper is sent only the sample. It then holds the same rows, and so deals them into the same folds.
  const sample = freeLater(comparison.sample());
  const rows = { ...matrix(sample.values(), sample.columns), questions: sample.questions };

  const idle: Helper[] = [];
  const busy = new Map<string, Promise<{ helper: Helper; trial: TrialId; scores?: Float64Array }>>();
  async function startHelper(): Promise<Helper> {
    const helper: Helper = new WorkerConnection(workerPool.start(), reportError);
    freeLater({ free: () => helper.end() });
    await helper.call((remote) => remote.beginComparison(rows, options));
    return helper;
  }
  function advance(trial: TrialId, known?: Helper): void {
    const answer = (async () => {
      const helper = known ?? (await startHelper());
      return { helper, trial, scores: await helper.call((remote) => remote.advanceTrial(trial)) };
    })();
    // If the study is cancelled, this promise rejects when nothing awaits it. That must not count as a crash.
    answer.catch(() => {});
    busy.set(JSON.stringify(trial), answer);
  }

  const figures = () => [
    {
      type: "comparison" as const,
      ...text.comparison(families !== undefined),
      report: comparison.status(),
      ofSizes: families !== undefined,
    },
  ];
  yield figures();
  for (let pending = comparison.pending(); pending.length > 0; pending = comparison.pending()) {
    const waiting = pending.filter((trial) => !busy.has(JSON.stringify(trial)));
    for (const trial of waiting.slice(0, workerPool.most - busy.size)) advance(trial, idle.pop());
    const { helper, trial, scores } = await Promise.race(busy.values());
    if (scores) {
      busy.delete(JSON.stringify(trial));
      idle.push(helper);
      comparison.record(trial, scores);
    } else advance(trial, helper);
    yield scores && figures();
  }
}

/** Compares every model at many sizes. */
export const models: Study = (context) => compare(context);

/** Compares sizes of the run's own model, with its other settings as they are. */
export const size: Study = (context) =>
  compare(context, [{ model: "means" }, { model: context.settings.model, settings: { ...context.model.settings } }]);
