// The studies that only the Hamming Machine has.
import { convergence, Hamming } from "hidden-bits";
import { settingOf } from "../../../protocol/settings.ts";
import type { Point } from "../../../protocol/snapshot.ts";
import type { Series } from "../../../protocol/studies.ts";
import { capitalised } from "../../../util/format.ts";
import { priorStudy } from "../../common/worker/prior-study.ts";
import { refitInParallel } from "../../common/worker/refits.ts";
import {
  firstTrainingRows,
  numbered,
  REFIT_ROWS,
  range,
  type Study,
  stepUntilDone,
} from "../../common/worker/study.ts";
import { text } from "./text.ts";

const CHAINS = 4;
const FEW_ROWS = 100;
const MAX_CODES = 9;

/** A refit reports the log-likelihood of each sample that it has kept so far. */
export const refitResult = (model: Hamming) => model.trace();

/** Runs several chains from different seeds, to see whether they agree. */
export const chains: Study = async function* (context) {
  const data = firstTrainingRows(context, REFIT_ROWS);
  const seed = settingOf(context.settings, "seed");
  const runs = range(CHAINS).map((chain) => ({ ...context.settings, seed: (seed + chain) >>> 0 }));
  for await (const reports of refitInParallel<Float64Array>(context, runs, data)) {
    const traces = reports.map(({ result }) => result ?? new Float64Array());
    const length = Math.min(...traces.map((trace) => trace.length));
    const agreement = length < 4 ? undefined : convergence(traces.map((trace) => trace.subarray(0, length)));
    const series = traces.map((trace, chain) => ({ name: text.chain(chain), points: numbered(trace) }));
    yield [{ type: "lines", ...text.chains(data.rows, agreement), series }];
  }
};

/** The HFM's prior is over the hidden bits of the top layer. */
export const prior: Study = ({ settings }) =>
  priorStudy(settingOf(settings, "upperCodes").at(-1) ?? settingOf(settings, "codes"), settings);

/** Fits each kind of machine with more and more codes. */
export const errors: Study = async function* (context) {
  const data = firstTrainingRows(context, FEW_ROWS);
  const series: Series[] = [];
  for (const kind of ["minimal", "sparse", "signed"] as const) {
    const points: Point[] = [];
    series.push({ name: capitalised(kind), points });
    for (const codes of range(MAX_CODES).map((index) => index + 1)) {
      const machine = context.freeLater(new Hamming(data, { kind, codes, seed: settingOf(context.settings, "seed") }));
      yield* stepUntilDone(machine);
      points.push([codes, 100 * data.errorRate(machine.reconstruction())]);
      yield [{ type: "lines", ...text.errorByCodes(data.rows), series }];
    }
  }
};
