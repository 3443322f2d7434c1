// The worker's entry point. It holds one session at a time.
import { expose } from "comlink";
import { init } from "hidden-bits";
import type { ModelName, RunSettings } from "../run/settings.ts";
import type { Snapshot, View } from "../run/snapshot.ts";
import { loadSource, type Source } from "./data.ts";
import { HammingSession } from "./hamming-session.ts";
import { HfmSession } from "./hfm-session.ts";
import type { Session } from "./session.ts";

/** While playing, the page gets a snapshot at least this often, unless one step takes longer. */
const FRAME_MS = 40;

const sessions: Record<ModelName, new (settings: RunSettings, source: Source) => Session> = {
  hamming: HammingSession,
  hfm: HfmSession,
};

let session: Session | undefined;

const api = {
  /** The old session stays in place if the new one cannot start. */
  async start(settings: RunSettings, view: View): Promise<Snapshot> {
    await init();
    const next = new sessions[settings.model](settings, await loadSource(settings));
    await next.record();
    session?.free();
    session = next;
    return next.snapshot(view);
  },

  async advance(
    { steps, bits, hurry }: { steps: number; bits: number; hurry: boolean },
    view: View,
  ): Promise<Snapshot> {
    if (!session) throw new Error("No run has started.");
    const deadline = hurry ? performance.now() + FRAME_MS : Number.POSITIVE_INFINITY;
    for (let taken = 0; taken < bits && !session.done; taken++) await session.stepBit();
    for (let taken = 0; taken < steps && !session.done && performance.now() < deadline; taken++) await session.step();
    return session.snapshot(view);
  },
};

export type WorkerApi = typeof api;

// A panic inside an asynchronous call leaves that call waiting for ever, so the page must be told.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
expose(api);
