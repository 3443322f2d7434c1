// The entry point of the first demos' worker, which runs a Hamming Machine on the light core.
import { HammingSession } from "./hamming-session.ts";
import { runApi, serve } from "./run-api.ts";

serve(runApi({ hamming: HammingSession }));
