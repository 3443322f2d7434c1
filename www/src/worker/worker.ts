// The worker's entry point. It holds one session at a time.
import { expose } from "comlink";
import { init } from "hidden-bits";
import type { ModelName, RunSettings } from "../run/settings.ts";
import type { Snapshot, View } from "../run/snapshot.ts";
import type { StudyName, StudyState } from "../run/studies.ts";
import { loadSource, type Source } from "./data.ts";
import { HammingSession } from "./hamming-session.ts";
import { HfmSession } from "./hfm-session.ts";
import { RbmSession } from "./rbm-session.ts";
import type { Session } from "./session.ts";
import { RunningStudy } from "./studies/index.ts";

/** While playing, the page gets a snapshot at least this often, unless one step takes longer. */
const FRAME_MS = 40;

const sessions: Record<ModelName, new (settings: RunSettings, source: Source) => Session> = {
  hamming: HammingSession,
  hfm: HfmSession,
  rbm: RbmSession,
};

let session: Session | undefined;
let study: RunningStudy | undefined;

const api = {
  /** The old session stays in place if the new one cannot start. */
  async start(view: View, settings: RunSettings, file?: File): Promise<Snapshot> {
    await init();
    const next = new sessions[settings.model](settings, await loadSource(settings, file));
    await next.record();
    study?.free();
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

  /** Begins a study or, with no name, carries on with the last one. */
  async study(name?: StudyName, file?: File): Promise<StudyState> {
    if (name && session) {
      study?.free();
      study = new RunningStudy(name, session, file);
    }
    if (!study) throw new Error("No study has begun.");
    return study.advance(FRAME_MS);
  },
};

export type WorkerApi = typeof api;

// A panic inside an asynchronous call leaves that call waiting for ever, so the page must be told.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
expose(api);
