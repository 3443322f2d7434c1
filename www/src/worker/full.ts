// The entry point of the full worker, which can hold a run of any model, refit models for a study, or benchmark.
import { benchmark, type Measurement } from "hidden-bits";
import type { Refit } from "../models/common/worker/definition.ts";
import type { RefitApi } from "../models/common/worker/refits.ts";
import { workerModels } from "../models/full-worker.ts";
import type { WorkerApi } from "../protocol/worker-api.ts";
import { loadCore, serve } from "../session/platform.ts";
import { sampleOneRow } from "./one-row.ts";
import { currentSession, FRAME_MS, runApi } from "./run-api.ts";
import { RunningStudy } from "./running-study.ts";

let study: RunningStudy | undefined;
let measurements: AsyncGenerator<Measurement> | undefined;
let refit: Refit | undefined;

const run = runApi(workerModels);

const api: WorkerApi & RefitApi = {
  ...run,

  start(point, view) {
    study?.free();
    return run.start(point, view);
  },

  replay(target, view) {
    study?.free();
    return run.replay(target, view);
  },

  async study(name, file) {
    if (name) {
      study?.free();
      study = new RunningStudy(name, currentSession(), file);
    }
    if (!study) throw new Error("No study has begun.");
    return study.advance(FRAME_MS);
  },

  async beginRefit(settings, rows, heldOut) {
    await loadCore();
    refit?.free();
    refit = workerModels[settings.model].beginRefit(settings, rows, heldOut);
  },

  async advanceRefit() {
    if (!refit) throw new Error("No refit has begun.");
    return refit.advance();
  },

  async oneRow(data, settings) {
    await loadCore();
    return sampleOneRow(data, settings);
  },

  async measureNext() {
    await loadCore();
    measurements ??= benchmark();
    return (await measurements.next()).value;
  },
};

serve(api);
