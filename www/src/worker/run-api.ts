// What a worker does for a run. It holds one session at a time.
import { describeSaved } from "hidden-bits";
import type { ModelName } from "../protocol/models.ts";
import { isBefore, type RunPoint } from "../protocol/run.ts";
import { onSite } from "../protocol/settings.ts";
import type { Snapshot, View } from "../protocol/snapshot.ts";
import type { RunApi } from "../protocol/worker-api.ts";
import { loadSource } from "../session/load-source.ts";
import { readNote } from "../session/note.ts";
import { loadCore } from "../session/platform.ts";
import type { Session, SessionClass } from "../session/session.ts";
import { findRow, freeSource, type Source } from "../session/source.ts";
import { exported } from "./exports.ts";
import { Rewinder } from "./rewinder.ts";

/** While playing, the page gets a snapshot at least this often, unless a step or a snapshot takes longer. */
export const FRAME_MS = 40;

/** The models that a worker can run. */
type Models = Partial<Record<ModelName, { Session: SessionClass }>>;

let session: Session | undefined;
let rewinder = new Rewinder();

export function currentSession(): Session {
  if (!session) throw new Error("No run has started.");
  return session;
}

/** Starts a session from the point's saved model, or else from step 0. If that fails, the old session stays. */
async function begin(point: RunPoint, source: Source, models: Models): Promise<Session> {
  const ModelSession = models[point.run.settings.model]?.Session;
  if (!ModelSession) throw new Error("This worker does not run that model.");
  const next = new ModelSession(point, source);
  if (Object.keys(next.series).length === 0) await next.record();
  session?.free();
  session = next;
  return next;
}

/** Adds to a snapshot what only the full worker can. */
type Extend = (snapshot: Snapshot, view: View) => Promise<Snapshot>;

/** While playing, the steps get at least this many times as long as the snapshot after them takes. */
const STEPS_TO_SNAPSHOT = 2;
let snapshotMs = 0;

async function snapshotWith(extend: Extend, view: View): Promise<Snapshot> {
  const began = performance.now();
  const snapshot = await extend(await currentSession().snapshot(view, rewinder.furthest), view);
  snapshotMs = performance.now() - began;
  return snapshot;
}

/** Drawing takes a core from the fit, so a long fit is shown less often: after this share of its time so far, up to a limit. */
const LONG_FIT = { share: 1 / 20, mostMs: 500 };

function frameMs(): number {
  const whenLong = Math.min(LONG_FIT.share * currentSession().timeLeft.workedMs, LONG_FIT.mostMs);
  return Math.max(FRAME_MS, STEPS_TO_SNAPSHOT * snapshotMs, whenLong);
}

export const runApi = (models: Models, extend: Extend = async (snapshot) => snapshot): RunApi => ({
  async start(point, view) {
    await loadCore();
    const { settings } = point.run;
    const source = await loadSource(settings, { needsBits: models[settings.model]?.Session.needsBits });
    const old = session?.source;
    const { position } = await begin(point, source, models).catch((error) => {
      freeSource(source);
      throw error;
    });
    if (old) freeSource(old);
    rewinder = new Rewinder();
    rewinder.furthest = position.step;
    if (point.saved && position.bits === 0) rewinder.add({ ...point, ...position });
    return snapshotWith(extend, view);
  },

  async advance({ steps, bits, withinFrame }, view) {
    const run = currentSession();
    const deadline = withinFrame ? performance.now() + frameMs() : Number.POSITIVE_INFINITY;
    for (let taken = 0; taken < bits && !run.done; taken++) await rewinder.advance(run, "stepBit");
    for (let taken = 0; taken < steps && !run.done && performance.now() < deadline; taken++)
      await rewinder.advance(run, "step");
    return snapshotWith(extend, view);
  },

  async replay(target, view) {
    let run = currentSession();
    const checkpoint = rewinder.upTo(target.step);
    if (isBefore(target, run.position) || (checkpoint && isBefore(run.position, checkpoint))) {
      run = await begin({ step: 0, bits: 0, ...checkpoint, run: run.run }, run.source, models);
    }
    const deadline = performance.now() + 4 * frameMs();
    while (isBefore(run.position, target) && !run.done && performance.now() < deadline) {
      await rewinder.advance(run, run.position.step < target.step ? "step" : "stepBit");
    }
    return snapshotWith(extend, view);
  },

  async edit(edit, view) {
    await currentSession().edit(edit);
    rewinder.forgetFrom(currentSession().position.step);
    return snapshotWith(extend, view);
  },

  compareWith(versus, view) {
    currentSession().compareWith(versus);
    return snapshotWith(extend, view);
  },

  save: (versusStep) => currentSession().save(versusStep),

  findRow: (name, from) => findRow(currentSession().source, name, from),

  export: (name, format) => exported(currentSession(), name, format),

  async describe(saved) {
    await loadCore();
    const { model, settings, note } = describeSaved(saved);
    // A model that was saved without this setting must not take it from the run that it replaces.
    return { settings: { noiseModel: undefined, ...onSite(settings), model }, link: readNote(note)?.link };
  },
});
