// The entry point of the light worker. It runs on the light core, so that the first demos are a small download.
import { lightModels } from "../models/light-worker.ts";
import { serve } from "../session/platform.ts";
import { runApi } from "./run-api.ts";

serve(runApi(lightModels));
