// The Bernoulli mixture, as the full worker sees it.
import { Mixture } from "hidden-bits";
import { defineWorkerModel } from "../../common/worker/definition.ts";
import { generalStudies } from "../../common/worker/general-studies.ts";
import type { Study } from "../../common/worker/study.ts";
import type { MixtureStudy } from "../protocol.ts";
import { MixtureSession } from "./session.ts";

const studies: Record<MixtureStudy, Study<Mixture>> = generalStudies<Mixture>({
  meanLatents: (model, rows) => model.meanLatents({ end: rows }),
});

export const mixture = defineWorkerModel({ Model: Mixture, Session: MixtureSession, studies });
