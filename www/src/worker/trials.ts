// What a further worker does for a comparison: it runs the trials that it is given, one at a time.
import { Comparison, Dataset, type Trial } from "hidden-bits";
import type { TrialApi } from "../models/common/worker/comparing.ts";
import { SLICE_MS } from "../models/common/worker/definition.ts";
import { loadCore } from "../session/platform.ts";
import { useAndFree } from "../session/source.ts";

let comparison: Comparison | undefined;
let trial: Trial | undefined;

function endTrial(): void {
  trial?.free();
  trial = undefined;
}

export const trialApi: TrialApi = {
  async beginComparison({ values, rows, columns, questions }, options) {
    await loadCore();
    endTrial();
    comparison?.free();
    comparison = useAndFree(
      Dataset.fromArray(values, rows, columns, { questions }),
      (data) => new Comparison(data, options),
    );
  },

  async advanceTrial(id) {
    if (!comparison) throw new Error("No comparison has begun.");
    trial ??= comparison.startTrial(id);
    const deadline = performance.now() + SLICE_MS;
    while (!(await trial.step()).done) if (performance.now() > deadline) return undefined;
    const scores = trial.scores();
    endTrial();
    return scores;
  },
};
