// The one model that the light core has. Its studies are left out, to keep the light worker small.
import { HammingSession } from "./hamming/worker/session.ts";

export const lightModels = { hamming: { Session: HammingSession } };
