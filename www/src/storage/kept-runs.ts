// Each page's latest run, and a short history of those before it, so that starting one never loses another.
import { presentQuery } from "../protocol/earlier-names.ts";
import { isBefore, type Position, type RunPoint, versusStepOf } from "../protocol/run.ts";
import type { EarlierRun, Records } from "./records.ts";
import { storage } from "./storage.ts";

/** Only the latest few keep their models. The others are replayed. */
const KEPT = { runs: 30, models: 5 };

export type KeptRun = Position & { run: string; time?: number };
type Models = Pick<RunPoint, "saved" | "versusSaved">;
type Work = Records["work:"] & Models;

/** Changes are made one at a time, since each reads what the last has written. */
let changes: Promise<unknown> = Promise.resolve();

function inTurn<T>(change: () => Promise<T>): Promise<T> {
  const done = changes.then(change);
  changes = done.catch(() => {});
  return done;
}

const historyOf = async (page: string) => (await storage.get(`history:${page}`))?.runs ?? [];

/** Whether a run leads through an earlier one, so that rewinding it gives that back. */
function carriesOn(later: KeptRun, earlier: KeptRun): boolean {
  const [whole, start] = [presentQuery(later.run), presentQuery(earlier.run)];
  const added = whole.startsWith(start) ? whole.slice(start.length) : undefined;
  const firstEdit = added === "" ? Number.POSITIVE_INFINITY : Number(added?.match(/^&edit=(\d+):/)?.[1]);
  // Of two positions of one comparison, the one with more steps in all is the later.
  const areCompared = later.versusStep !== undefined && earlier.versusStep !== undefined;
  const inAll = (kept: KeptRun) => ({ step: kept.step + (areCompared ? versusStepOf(kept) : 0), bits: kept.bits });
  return firstEdit > earlier.step && !isBefore(inAll(later), inAll(earlier));
}

async function setHistory(page: string, runs: EarlierRun[], old: EarlierRun[]): Promise<void> {
  await storage.set(`history:${page}`, { version: 1, runs: runs.slice(0, KEPT.runs) });
  const withModel = new Set(runs.slice(0, KEPT.models).map(({ run }) => run));
  await Promise.all(
    old.slice(0, KEPT.models).map(({ run }) => withModel.has(run) || storage.delete(`model:${page}?${run}`)),
  );
}

async function retire(page: string, { run, step, bits, versusStep, saved, versusSaved }: Work): Promise<void> {
  const old = await historyOf(page);
  const entry = { run, step, bits, versusStep, time: Date.now() };
  if (old.some((other) => carriesOn(other, entry))) return;
  const models = { version: 1, saved, versusSaved } as const;
  await storage.set(`model:${page}?${run}`, models);
  await setHistory(page, [entry, ...old.filter((other) => !carriesOn(entry, other))], old);
}

/** Makes this a page's latest run. The one that it replaces goes into the history, unless this carries it on. */
export const keepRun = (page: string, work: Work) =>
  inTurn(async () => {
    const latest = await storage.get(`work:${page}`);
    if (latest && !carriesOn(work, latest)) await retire(page, latest);
    await storage.set(`work:${page}`, work);
  });

/** A page's runs, the latest first. */
export const keptRuns = (page: string) =>
  inTurn(async (): Promise<KeptRun[]> => {
    const [latest, earlier] = await Promise.all([storage.get(`work:${page}`), historyOf(page)]);
    if (!latest) return earlier;
    const { run, step, bits, versusStep } = latest;
    return [{ run, step, bits, versusStep }, ...earlier.filter((other) => !carriesOn(latest, other))];
  });

/** The saved models of a run and of any that it is compared with, if they are kept from no later than some position. */
export const keptModels = (page: string, wanted: KeptRun) =>
  inTurn(async (): Promise<Models> => {
    const isOnTheWay = (kept: KeptRun) =>
      presentQuery(kept.run) === presentQuery(wanted.run) && !isBefore(wanted, kept);
    const [latest, earlier] = [await storage.get(`work:${page}`), (await historyOf(page)).find(isOnTheWay)];
    const usable = (kept: KeptRun, { saved, versusSaved }: Models = {}) => ({
      saved,
      versusSaved: versusStepOf(kept) <= versusStepOf(wanted) ? versusSaved : undefined,
    });
    if (latest && isOnTheWay(latest) && !(earlier && isBefore(latest, earlier))) return usable(latest, latest);
    return earlier ? usable(earlier, await storage.get(`model:${page}?${earlier.run}`)) : {};
  });

/** Forgets the runs, on any page, that need some data that has been deleted. */
export const forgetRuns = (needsIt: (run: URLSearchParams) => boolean) =>
  inTurn(async () => {
    const isLost = ({ run }: KeptRun) => needsIt(new URLSearchParams(run));
    for (const page of new Set((await storage.keys(/^(work|history):/)).map((key) => key.replace(/^\w+:/, "")))) {
      const [latest, old] = await Promise.all([storage.get(`work:${page}`), historyOf(page)]);
      if (latest && isLost(latest)) await storage.delete(`work:${page}`);
      if (old.some(isLost))
        await setHistory(
          page,
          old.filter((run) => !isLost(run)),
          old,
        );
    }
  });

export const addressOfRun = (page: string, { run, step, bits, versusStep }: KeptRun) =>
  `#${page}?${run}&step=${step}&bits=${bits}${versusStep === undefined ? "" : `&versusStep=${versusStep}`}`;
