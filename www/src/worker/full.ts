// The entry point of a worker that can do everything: hold a run, help with a study, or benchmark.
import { benchmark, Dataset, type Measurement, type OneRowSettings, oneRow } from "hidden-bits";
import type { OneRowSetup } from "../lessons/lesson.ts";
import { refitApi } from "../models/common/worker/refits.ts";
import { HammingSession } from "../models/hamming/worker/session.ts";
import { HfmSession } from "../models/hfm/worker/session.ts";
import { RbmSession } from "../models/rbm/worker/session.ts";
import type { StudyName, StudyState } from "../protocol/studies.ts";
import { loadCore, serve } from "../session/platform.ts";
import { useAndFree } from "../session/source.ts";
import { currentSession, FRAME_MS, runApi } from "./run-api.ts";
import { RunningStudy } from "./running-study.ts";

let study: RunningStudy | undefined;
let measurements: AsyncGenerator<Measurement> | undefined;

const run = runApi({ hamming: HammingSession, hfm: HfmSession, rbm: RbmSession });

const api = {
  ...run,
  ...refitApi,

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

  replay(...request: Parameters<typeof run.replay>) {
    study?.free();
    return run.replay(...request);
  },

  async oneRow({ digit, noise, bars }: OneRowSetup, settings: Partial<OneRowSettings>) {
    await loadCore();
    const { data, truth, width } = Dataset.synthetic({ rows: digit + 1 });
    const noisy = useAndFree(
      useAndFree(data, (digits) => digits.slice(digit)),
      (clean) => clean.flipped(noise),
    );
    const codes = truth.slice(0, bars * noisy.columns);
    return useAndFree(noisy, () => ({ ...oneRow(noisy, codes, settings), picture: noisy.values(), codes, width }));
  },

  /** Gives nothing after the last. */
  async measureNext(): Promise<Measurement | undefined> {
    await loadCore();
    measurements ??= benchmark();
    return (await measurements.next()).value;
  },
};

export type WorkerApi = typeof api;

serve(api);
