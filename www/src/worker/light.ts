// The entry point of the first demos' worker, which runs a Hamming Machine on the light core.
import { HammingSession } from "../models/hamming/worker/session.ts";
import { serve } from "../session/platform.ts";
import { runApi } from "./run-api.ts";

serve(runApi({ hamming: HammingSession }));
