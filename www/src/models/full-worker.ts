// The list of models on the worker's side. The page's list is in index.ts.
import type { ModelName } from "../protocol/models.ts";
import type { WorkerModel } from "./common/worker/definition.ts";
import { hamming } from "./hamming/worker/index.ts";
import { hfm } from "./hfm/worker/index.ts";
import { mixture } from "./mixture/worker/index.ts";
import { rbm } from "./rbm/worker/index.ts";

export const workerModels: Record<ModelName, WorkerModel> = { hamming, hfm, mixture, rbm };
