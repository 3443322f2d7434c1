// The restricted Boltzmann machine, as the full worker sees it.
import { Rbm } from "hidden-bits";
import { defineWorkerModel } from "../../common/worker/definition.ts";
import { generalStudies } from "../../common/worker/general-studies.ts";
import type { Study } from "../../common/worker/study.ts";
import { blocks, drift, featureGallery } from "../../common/worker/weight-studies.ts";
import type { RbmStudy } from "../protocol.ts";
import { RbmSession } from "./session.ts";
import { generatedCaption, gibbs, transferRemark } from "./studies.ts";

const studies: Record<RbmStudy, Study<Rbm>> = {
  ...generalStudies({ generatedCaption, transferRemark }),
  gibbs,
  blocks,
  drift,
  gallery: (context) => featureGallery(context, generatedCaption(context.settings)),
};

export const rbm = defineWorkerModel({ Model: Rbm, Session: RbmSession, studies });
