// The entry point of the full worker, which can hold a run of any model, fit models for a study, help with a large fit, or benchmark.
import { transfer } from "comlink";
import { benchmark, help, type Measurement } from "hidden-bits";
import type { TrialApi } from "../models/common/worker/comparing.ts";
import type { Refit } from "../models/common/worker/definition.ts";
import type { RefitApi } from "../models/common/worker/refits.ts";
import { workerModels } from "../models/full-worker.ts";
import type { HelperApi } from "../models/hfm/worker/helpers.ts";
import type { Figure } from "../protocol/studies.ts";
import type { WorkerApi } from "../protocol/worker-api.ts";
import { loadCore, serve } from "../session/platform.ts";
import { advanceReview, endReviews } from "./reviews.ts";
import { currentSession, FRAME_MS, runApi } from "./run-api.ts";
import { SlicedWork } from "./sliced-work.ts";
import { tableInView } from "./table.ts";
import { toyCalls } from "./toys.ts";
import { trialApi } from "./trials.ts";

let study: { name: string; step: number; work: SlicedWork<Figure[]> } | undefined;
let measurements: AsyncGenerator<Measurement> | undefined;
let refit: Refit | undefined;

const run = runApi(workerModels, async (snapshot, view) => {
  if (!view.table || snapshot.width) return snapshot;
  const { firstRow, data } = snapshot;
  const isShown = view.row !== undefined && view.row >= firstRow && view.row < firstRow + data.rows;
  const picked = (isShown ? view.row : undefined) ?? firstRow + Math.min(view.table.selected, data.rows - 1);
  return { ...snapshot, table: await tableInView(currentSession(), view.table, picked) };
});

const api: WorkerApi & RefitApi & TrialApi & HelperApi = {
  ...run,
  ...trialApi,

  start(point, view) {
    study?.work.free();
    endReviews();
    return run.start(point, view);
  },

  replay(target, view) {
    study?.work.free();
    return run.replay(target, view);
  },

  async study(name, file) {
    if (name) {
      study?.work.free();
      const { model, source, settings, position } = currentSession();
      const work = new SlicedWork((freeLater) =>
        workerModels[settings.model].beginStudy(name, { model, source, settings, file, freeLater }),
      );
      study = { name, step: position.step, work };
    }
    if (!study) throw new Error("No study has begun.");
    const { done, result: figures = [] } = await study.work.advance(FRAME_MS);
    return { name: study.name, step: study.step, figures, done };
  },

  review: (request) => advanceReview(request, currentSession(), FRAME_MS),

  async beginRefit(settings, rows, heldOut) {
    await loadCore();
    refit?.free();
    refit = workerModels[settings.model].beginRefit(settings, rows, heldOut);
  },

  async advanceRefit() {
    if (!refit) throw new Error("No refit has begun.");
    return refit.advance();
  },

  beginHelping: loadCore,

  help(job) {
    const reply = help(job);
    return transfer(reply, [reply.buffer]);
  },

  async toy(name, args) {
    await loadCore();
    return (toyCalls[name] as (...args: unknown[]) => unknown)(...args);
  },

  async measureNext() {
    await loadCore();
    measurements ??= benchmark();
    return (await measurements.next()).value;
  },
};

serve(api);
