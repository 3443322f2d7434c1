// The Hamming Machine, as the full worker sees it.
import { Hamming } from "hidden-bits";
import { defineWorkerModel } from "../../common/worker/definition.ts";
import { generalStudies } from "../../common/worker/general-studies.ts";
import type { Study } from "../../common/worker/study.ts";
import type { HammingStudy } from "../protocol.ts";
import { HammingSession } from "./session.ts";
import { chains, errors, prior, refitResult } from "./studies.ts";

const studies: Record<HammingStudy, Study<Hamming>> = {
  ...generalStudies<Hamming>({ meanLatents: (model, rows) => model.meanLatents({ end: rows }) }),
  chains,
  prior,
  errors,
};

export const hamming = defineWorkerModel({ Model: Hamming, Session: HammingSession, studies, refitResult });
