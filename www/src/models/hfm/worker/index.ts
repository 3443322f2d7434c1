// The Hierarchical Feature Model, as the full worker sees it.
import { Hfm } from "hidden-bits";
import { defineWorkerModel } from "../../common/worker/definition.ts";
import { generalStudies } from "../../common/worker/general-studies.ts";
import type { Study } from "../../common/worker/study.ts";
import { blocks, drift, featureGallery } from "../../common/worker/weight-studies.ts";
import type { HfmStudy } from "../protocol.ts";
import { HfmSession } from "./session.ts";
import { coupling, join, occupancy, prior, refitResult, saddle, stability } from "./studies.ts";

const studies: Record<HfmStudy, Study<Hfm>> = {
  ...generalStudies<Hfm>({}),
  prior,
  occupancy,
  saddle,
  coupling,
  stability,
  blocks,
  join,
  drift,
  gallery: featureGallery,
};

export const hfm = defineWorkerModel({ Model: Hfm, Session: HfmSession, studies, refitResult });
