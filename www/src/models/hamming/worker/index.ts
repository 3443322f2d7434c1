// The Hamming Machine, as the full worker sees it.
import { Hamming } from "hidden-bits";
import { settingOf } from "../../../protocol/settings.ts";
import { defineWorkerModel } from "../../common/worker/definition.ts";
import { generalStudies } from "../../common/worker/general-studies.ts";
import type { Study } from "../../common/worker/study.ts";
import { type HammingStudy, SIZE_SETTING } from "../protocol.ts";
import { HammingSession } from "./session.ts";
import { chains, errors, prior, refitResult } from "./studies.ts";

const studies: Record<HammingStudy, Study<Hamming>> = {
  ...generalStudies({
    Model: Hamming,
    sizeSetting: SIZE_SETTING,
    enumeratesStates: (settings) => settingOf(settings, "scheme") === "joint",
    meanLatents: (model, rows) => model.meanLatents({ end: rows }),
  }),
  chains,
  prior,
  errors,
};

export const hamming = defineWorkerModel({ Model: Hamming, Session: HammingSession, studies, refitResult });
