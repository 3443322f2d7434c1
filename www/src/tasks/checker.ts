// Compares a student's function with the textbook layer, and names the slip that would give its results.
import type { Core } from "../protocol/toys.ts";
import type { Failure, Job, Piece, Result, Value } from "../python/protocol.ts";
import { solutionOf, tasks } from "./index.ts";
import type { Case, Drawing, Task } from "./task.ts";

/** Two exact results may differ by this share, which allows for any order of the arithmetic. */
const TOLERANCE = 1e-6;

export type Run = (job: Job) => Promise<Result>;

export type Finding =
  | { kind: "right"; cases: Case[] }
  | { kind: "wrong"; smallest: Case; found: Value; slip?: string }
  | { kind: "error"; failure: Failure; smallest?: Case };

/** How far apart two values are, in units of what is allowed. Values of different shapes are infinitely far. */
export function distance(found: Value | undefined, wanted: Value, within?: number): number {
  if (Array.isArray(wanted)) {
    if (!Array.isArray(found) || found.length !== wanted.length) return Number.POSITIVE_INFINITY;
    return wanted.reduce((most: number, item, index) => Math.max(most, distance(found[index], item, within)), 0);
  }
  if (typeof found !== "number" || typeof wanted !== "number" || Number.isNaN(found - wanted))
    return Number.POSITIVE_INFINITY;
  return Math.abs(found - wanted) / (within || TOLERANCE * Math.max(Math.abs(wanted), 0.001));
}

/** What the last piece gives in each case. */
async function resultsOf(pieces: Piece[], cases: Case[], run: Run): Promise<Value[] | { failure: Failure }> {
  const result = await run({ pieces, calls: cases.flatMap(({ calls }) => calls) });
  if ("failure" in result) return result;
  const left = [...result.values];
  return cases.map(({ calls, sampled }) => {
    const values = left.splice(0, calls.length);
    return sampled ? sampled.summary(values) : (values[0]?.[0] ?? null);
  });
}

export const ours = (names: string[] = []) => names.map((name) => ({ name, source: solutionOf(name) }));

async function slipOf(name: string, cases: Case[], found: Value[], run: Run): Promise<string | undefined> {
  const { needs, slips } = tasks[name] as Task;
  for (const [right, wrong, because] of slips) {
    const results = await resultsOf(
      [...ours(needs), { name, source: solutionOf(name).replace(right, wrong) }],
      cases,
      run,
    );
    if (
      Array.isArray(results) &&
      cases.every(({ sampled }, index) => distance(found[index], results[index] ?? null, sampled?.within) <= 1)
    )
      return because;
  }
}

/** The last piece is the one to check. What it prints is heard by `run`, and slips are tried by `runQuietly`. */
export async function check(pieces: Piece[], cases: Case[], run: Run, runQuietly: Run): Promise<Finding> {
  const { name } = pieces.at(-1) as Piece;
  const results = await resultsOf(pieces, cases, run);
  if ("failure" in results) {
    const ofCall = cases.flatMap((one) => one.calls.map(() => one));
    return { kind: "error", failure: results.failure, smallest: ofCall[results.failure.call ?? -1] };
  }
  const index = cases.findIndex(({ wanted, sampled }, index) => distance(results[index], wanted, sampled?.within) > 1);
  if (index < 0) return { kind: "right", cases };
  return {
    kind: "wrong",
    smallest: cases[index] as Case,
    found: results[index] ?? null,
    slip: await slipOf(name, cases, results, runQuietly),
  };
}

/** The task's figure, as the last piece drives it. There is none if that fails, or gives what cannot be drawn. */
export function draw(pieces: Piece[], core: Core, run: Run): Promise<Drawing[]> {
  const python = async <Found>(calls: Job["calls"], source?: string) => {
    const result = await run({ pieces: source ? [...pieces, { name: "figure", source }] : pieces, calls });
    if ("failure" in result || /null|"/.test(JSON.stringify(result.values))) throw new Error();
    return result.values.map(([value]) => value as Found);
  };
  return (tasks[(pieces.at(-1) as Piece).name] as Task).figure(python, core).catch(() => []);
}
