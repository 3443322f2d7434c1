// The entry point of a worker that can do everything: hold a run, help with a study, or benchmark.
import { benchmark, init, type Measurement } from "hidden-bits";
import type { StudyName, StudyState } from "../run/studies.ts";
import { HammingSession } from "./hamming-session.ts";
import { HfmSession } from "./hfm-session.ts";
import { RbmSession } from "./rbm-session.ts";
import { currentSession, FRAME_MS, runApi, serve } from "./run-api.ts";
import { RunningStudy } from "./studies/index.ts";
import { helperApi } from "./studies/refits.ts";

let study: RunningStudy | undefined;
let measurements: AsyncGenerator<Measurement> | undefined;

const run = runApi({ hamming: HammingSession, hfm: HfmSession, rbm: RbmSession });

const api = {
  ...run,
  ...helperApi,

  start(...request: Parameters<typeof run.start>) {
    study?.free();
    return run.start(...request);
  },

  /** Begins a study or, with no name, carries on with the last one. */
  async study(name?: StudyName, file?: File): Promise<StudyState> {
    if (name) {
      study?.free();
      study = new RunningStudy(name, currentSession(), file);
    }
    if (!study) throw new Error("No study has begun.");
    return study.advance(FRAME_MS);
  },

  /** Gives nothing after the last. */
  async measureNext(): Promise<Measurement | undefined> {
    await init();
    measurements ??= benchmark();
    return (await measurements.next()).value;
  },
};

export type WorkerApi = typeof api;

serve(api);
