// The worker's entry point. It holds one session at a time.
import { expose } from "comlink";
import { describeSaved, init } from "hidden-bits";
import type { ExportFormat, ExportName } from "../run/exports.ts";
import { type Edit, isBefore, type Opening, type Position } from "../run/run.ts";
import type { ModelName } from "../run/settings.ts";
import type { Snapshot, View } from "../run/snapshot.ts";
import type { StudyName, StudyState } from "../run/studies.ts";
import { loadSource } from "./data.ts";
import { exported } from "./exports.ts";
import { HammingSession } from "./hamming-session.ts";
import { HfmSession } from "./hfm-session.ts";
import { readNote } from "./note.ts";
import { RbmSession } from "./rbm-session.ts";
import type { Session } from "./session.ts";
import { freeSource, type Source } from "./source.ts";
import { RunningStudy } from "./studies/index.ts";

/** While playing, the page gets a snapshot at least this often, unless one step takes longer. */
const FRAME_MS = 40;

const sessions: Record<ModelName, new (opening: Opening, source: Source) => Session> = {
  hamming: HammingSession,
  hfm: HfmSession,
  rbm: RbmSession,
};

let session: Session | undefined;
let study: RunningStudy | undefined;

function current(): Session {
  if (!session) throw new Error("No run has started.");
  return session;
}

async function sessionFor(opening: Opening): Promise<Session> {
  const source = await loadSource(opening.run.settings);
  try {
    return new sessions[opening.run.settings.model](opening, source);
  } catch (error) {
    freeSource(source);
    throw error;
  }
}

const api = {
  /** Starts from the opening's saved model, or else from step 0. The old session stays if the new one cannot start. */
  async start(opening: Opening, view: View): Promise<Snapshot> {
    await init();
    const next = await sessionFor(opening);
    if (Object.keys(next.series).length === 0) await next.record();
    study?.free();
    session?.free();
    session = next;
    return next.snapshot(view);
  },

  async advance(
    { steps, bits, hurry }: { steps: number; bits: number; hurry: boolean },
    view: View,
  ): Promise<Snapshot> {
    const [run, deadline] = [current(), hurry ? performance.now() + FRAME_MS : Number.POSITIVE_INFINITY];
    for (let taken = 0; taken < bits && !run.done; taken++) await run.stepBit();
    for (let taken = 0; taken < steps && !run.done && performance.now() < deadline; taken++) await run.step();
    return run.snapshot(view);
  },

  /** Goes part of the way towards a later place in the run. */
  async replay(target: Position, view: View): Promise<Snapshot> {
    const [run, deadline] = [current(), performance.now() + 4 * FRAME_MS];
    while (isBefore(run.position, target) && !run.done && performance.now() < deadline) {
      await (run.position.step < target.step ? run.step() : run.stepBit());
    }
    return run.snapshot(view);
  },

  async edit(edit: Omit<Edit, "step">, view: View): Promise<Snapshot> {
    await current().edit(edit);
    return current().snapshot(view);
  },

  save: () => current().save(),

  export: (name: ExportName, format: ExportFormat) => exported(current(), name, format),

  /** A saved model's settings and, if the site saved it, its run as the query of a link. */
  async describe(saved: Uint8Array) {
    await init();
    const { model, settings, note } = describeSaved(saved);
    return { settings: { ...settings, model }, link: readNote(note)?.link };
  },

  /** Begins a study or, with no name, carries on with the last one. */
  async study(name?: StudyName, file?: File): Promise<StudyState> {
    if (name) {
      study?.free();
      study = new RunningStudy(name, current(), file);
    }
    if (!study) throw new Error("No study has begun.");
    return study.advance(FRAME_MS);
  },
};

export type WorkerApi = typeof api;

// A panic inside an asynchronous call leaves that call waiting for ever, so the page must be told.
addEventListener("unhandledrejection", (event) => reportError(event.reason));
expose(api);
