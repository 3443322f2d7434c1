// Keeps a lecturer's marking in the browser. Each judgement is a record of its own, so that no tab can overwrite another's.
import type { Core } from "../protocol/toys.ts";
import type { Judgement, Records } from "../storage/records.ts";
import { type Key, storage } from "../storage/storage.ts";
import type { Finding } from "../tasks/checker.ts";
import { readClassList } from "./class-list.ts";
import type { Collected } from "./collect.ts";
import { keyOf } from "./key.ts";
import type { Marker } from "./marker.ts";
import { type Mark, runOf } from "./paper.ts";

declare const RELEASE: string;

const RECORDS = /^(marking$|judged:|ran:)/;

/** That of the record which this tab last read or wrote. */
let stamp: number | undefined;

/** For each record that this tab has written, when it was stored, or why it has not been. */
const writes = new Map<Key, number | "pending" | "refused">();

/** Whether the browser has refused none of the marking as it now stands. */
export const isAllKept = () => ![...writes.values()].includes("refused");

async function write(marker: Marker, key: Key, store: () => Promise<boolean>): Promise<void> {
  const before = writes.get(key);
  if (before !== "refused") writes.set(key, "pending");
  const isStored = await store();
  writes.set(key, isStored ? performance.now() : "refused");
  if (!isStored || before === "refused") marker.onChange();
}

function clear(marker: Marker): void {
  marker.running?.abort();
  Object.assign(marker, { key: undefined, classList: undefined, files: [], cleared: [] });
  Object.assign(marker.decisions, { chosen: [], accepted: new Set() });
  marker.judgements.clear();
  writes.clear();
}

export function keepJudgement(marker: Marker, mark: Mark, change: Judgement): Promise<void> {
  marker.judge(mark, change);
  const key = `judged:${mark.name}` as const;
  // Only the change is written, unless storage lacks an earlier one too.
  const news = typeof writes.get(key) === "string" ? mark.judgement : change;
  return write(marker, key, () => storage.update(key, (kept) => ({ ...kept, ...news, version: 1 })));
}

export function keepRun(mark: Mark): void {
  const { name, outcome, fault, finding } = mark;
  if (outcome !== "right" && outcome !== "wrong") return;
  const found = outcome === "wrong" ? { fault: fault && "text" in fault ? fault.text : undefined, finding } : {};
  storage.set(`ran:${name}`, { version: 1, release: RELEASE, run: runOf(mark), outcome, ...found });
}

export function keepMarking(marker: Marker): Promise<void> {
  const { key, classList, files, decisions } = marker;
  // A damaged file stays listed, or its student would seem to have handed nothing in.
  const kept = files.filter((file) => !("lesson" in file));
  stamp = Math.random();
  const record: Records["marking"] = {
    version: 1,
    stamp,
    key: key && { name: key.name, source: key.source, isKept: key.isKept },
    classList: classList && { name: classList.name, text: classList.text },
    files: kept,
    chosen: decisions.chosen.map(({ handIn, ...choice }) => ({
      file: kept.findIndex((file) => "handIn" in file && file.handIn === handIn),
      ...choice,
    })),
    accepted: [...decisions.accepted],
  };
  return write(marker, "marking", () => storage.set("marking", record));
}

/** Another release's checker may be stricter, so its programs are run again. */
export async function restoreRuns({ register, onChange }: Marker): Promise<void> {
  const restore = async (mark: Mark) => {
    const ran = mark.outcome === "unrun" && (await storage.get(`ran:${mark.name}`));
    if (!ran || ran.release !== RELEASE || ran.run !== runOf(mark)) return;
    const [fault, finding] = [ran.fault === undefined ? undefined : { text: ran.fault }, ran.finding as Finding];
    Object.assign(mark, { outcome: ran.outcome, fault, finding });
  };
  await Promise.all(register.papers.flatMap(({ marks }) => marks.map(restore)));
  onChange();
}

/** Takes in what has been judged in any tab, unless this one has something newer than was read. */
async function restoreJudgements({ judgements }: Marker): Promise<void> {
  const restore = async (key: Key) => {
    const asked = performance.now();
    const kept = (await storage.get(key)) as Judgement;
    const written = writes.get(key) ?? 0;
    if (typeof written === "number" && written < asked) judgements.set(key.replace("judged:", ""), kept);
  };
  await Promise.all((await storage.keys(/^judged:/)).map(restore));
}

/** Takes in the kept key, hand-ins and class list, if this tab does not have them yet. */
async function restoreFiles(marker: Marker, core: Core): Promise<void> {
  const known = stamp;
  const kept = await storage.get("marking");
  // If this tab has written meanwhile, what was read is the older.
  if (kept?.stamp === stamp || stamp !== known) return;
  stamp = kept?.stamp;
  clear(marker);
  if (!kept) return;
  const files = kept.files as Collected[];
  marker.files = files;
  marker.decisions.accepted = new Set(kept.accepted);
  marker.decisions.chosen = kept.chosen.flatMap(({ file: place, ...choice }) => {
    const file = files[place];
    return file && "handIn" in file ? [{ handIn: file.handIn, ...choice }] : [];
  });
  marker.classList = kept.classList && readClassList(kept.classList.name, kept.classList.text);
  marker.key = kept.key && { ...kept.key, ...(await keyOf(kept.key.name, kept.key.source, core)) };
}

export const restoreMarking = (marker: Marker) =>
  marker.update((core) => restoreFiles(marker, core).finally(() => restoreJudgements(marker)));

/** Resolves to whether all of it has gone. */
export async function eraseMarking(marker: Marker): Promise<boolean> {
  await marker.update(async () => {
    clear(marker);
    await Promise.all((await storage.keys(RECORDS)).map((key) => storage.delete(key)));
  });
  return (await storage.keys(RECORDS)).length === 0;
}
