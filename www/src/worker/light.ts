// The entry point of the first demos' worker, which runs a Hamming Machine on the light core.
import { HammingSession } from "./hamming-session.ts";
import { runApi } from "./run-api.ts";
import { serve } from "./surroundings.ts";

serve(runApi({ hamming: HammingSession }));
