// What a worker does for a run. It holds one session at a time.
import { describeSaved } from "hidden-bits";
import type { ExportFormat, ExportName } from "../protocol/exports.ts";
import { type Edit, isBefore, type Position, type RunPoint } from "../protocol/run.ts";
import type { ModelName } from "../protocol/settings.ts";
import type { Snapshot, View } from "../protocol/snapshot.ts";
import { loadSource } from "../session/load-source.ts";
import { readNote } from "../session/note.ts";
import { loadCore } from "../session/platform.ts";
import type { Session } from "../session/session.ts";
import { freeSource, type Source } from "../session/source.ts";
import { exported } from "./exports.ts";
import { Rewinder } from "./rewinder.ts";

/** While playing, the page gets a snapshot at least this often, unless one step takes longer. */
export const FRAME_MS = 40;

type Sessions = Partial<Record<ModelName, new (point: RunPoint, source: Source) => Session>>;

let session: Session | undefined;
let rewinder = new Rewinder();

export function currentSession(): Session {
  if (!session) throw new Error("No run has started.");
  return session;
}

/** Starts from the opening's saved model, or else from step 0. The old session stays if the new one cannot start. */
async function begin(point: RunPoint, source: Source, sessions: Sessions): Promise<Session> {
  const Kind = sessions[point.run.settings.model];
  if (!Kind) throw new Error("This worker does not run that model.");
  const next = new Kind(point, source);
  if (Object.keys(next.series).length === 0) await next.record();
  session?.free();
  session = next;
  return next;
}

const snapshot = (view: View) => currentSession().snapshot(view, rewinder.furthest);

export const runApi = (sessions: Sessions) => ({
  async start(point: RunPoint, view: View): Promise<Snapshot> {
    await loadCore();
    const [source, old] = [await loadSource(point.run.settings), session?.source];
    const { position } = await begin(point, source, sessions).catch((error) => {
      freeSource(source);
      throw error;
    });
    if (old) freeSource(old);
    rewinder = new Rewinder();
    rewinder.furthest = position.step;
    if (point.saved && position.bits === 0) rewinder.add({ ...point, ...position });
    return snapshot(view);
  },

  async advance(
    { steps, bits, withinFrame }: { steps: number; bits: number; withinFrame: boolean },
    view: View,
  ): Promise<Snapshot> {
    const [run, deadline] = [currentSession(), withinFrame ? performance.now() + FRAME_MS : Number.POSITIVE_INFINITY];
    for (let taken = 0; taken < bits && !run.done; taken++) await rewinder.advance(run, "stepBit");
    for (let taken = 0; taken < steps && !run.done && performance.now() < deadline; taken++)
      await rewinder.advance(run, "step");
    return snapshot(view);
  },

  /** Goes at least part of the way to another place in the run, earlier or later. */
  async replay(target: Position, view: View): Promise<Snapshot> {
    let run = currentSession();
    const checkpoint = rewinder.upTo(target.step);
    if (isBefore(target, run.position) || (checkpoint && isBefore(run.position, checkpoint))) {
      run = await begin({ step: 0, bits: 0, ...checkpoint, run: run.run }, run.source, sessions);
    }
    const deadline = performance.now() + 4 * FRAME_MS;
    while (isBefore(run.position, target) && !run.done && performance.now() < deadline) {
      await rewinder.advance(run, run.position.step < target.step ? "step" : "stepBit");
    }
    return snapshot(view);
  },

  async edit(edit: Omit<Edit, "step">, view: View): Promise<Snapshot> {
    await currentSession().edit(edit);
    rewinder.forgetFrom(currentSession().position.step);
    return snapshot(view);
  },

  save: () => currentSession().save(),

  export: (name: ExportName, format: ExportFormat) => exported(currentSession(), name, format),

  /** A saved model's settings and, if the site saved it, its run as the query of a link. */
  async describe(saved: Uint8Array) {
    await loadCore();
    const { model, settings, note } = describeSaved(saved);
    return { settings: { ...settings, model }, link: readNote(note)?.link };
  },
});
