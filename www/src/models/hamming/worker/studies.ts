// Studies of Markov chains.
import { convergence, Dataset, type Rbm } from "hidden-bits";
import { settingOf } from "../../../protocol/settings.ts";
import { useAndFree } from "../../../session/source.ts";
import { refitInParallel } from "../../common/worker/refits.ts";
import { firstTrainingRows, numbered, REFIT_ROWS, range, rowsFigure, type Study } from "../../common/worker/study.ts";
import { figureText as text } from "../../common/worker/text.ts";

const CHAINS = 4;
const GIBBS_STEPS = 300;
const SLOWED_STEPS = 60;
const SLOWED_MS = 50;

export const chains: Study = async function* (context) {
  const data = firstTrainingRows(context, REFIT_ROWS);
  const seed = settingOf(context.settings, "seed");
  const runs = range(CHAINS).map((chain) => ({ ...context.settings, seed: (seed + chain) >>> 0 }));
  for await (const reports of refitInParallel(context, runs, data)) {
    const traces = reports.map(({ trace }) => trace ?? new Float64Array());
    const length = Math.min(...traces.map((trace) => trace.length));
    const agreement = length < 4 ? undefined : convergence(traces.map((trace) => trace.subarray(0, length)));
    const series = traces.map((trace, chain) => ({ name: text.chain(chain), points: numbered(trace) }));
    yield [{ type: "lines", ...text.chains(data.rows, agreement), series }];
  }
};

export const gibbs: Study<Rbm> = async function* (context) {
  const { model, source, own } = context;
  const fromData = firstTrainingRows(context, 12);
  const blank = own(Dataset.fromArray(new Float32Array(fromData.rows * model.columns), fromData.rows, model.columns));
  let rows = [fromData, own(blank.flipped(0.5))];
  for (let step = 1; step <= GIBBS_STEPS; step++) {
    const drawn = rows.map((start, part) => useAndFree(start, (start) => model.gibbs(start, 1, 2 * step + part)));
    rows = drawn.map(({ data }) => own(data));
    yield drawn.map(({ probabilities }, part) => rowsFigure(source, text.gibbs(part === 0, step), probabilities));
    // The first steps change the most, so they are slowed down to be seen.
    if (step <= SLOWED_STEPS) await new Promise((resolve) => setTimeout(resolve, SLOWED_MS));
  }
};
